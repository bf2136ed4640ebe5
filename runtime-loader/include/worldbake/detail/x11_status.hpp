#pragma once

// X11 defines `Status` as a macro for `int`, which would replace the name of our class. An alias
// serves its headers and its users just as well.

#ifdef Status
#undef Status
using Status = int;
#endif
