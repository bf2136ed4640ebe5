// X11 defines `Status` as a macro for `int`, which would replace the name of our class. An alias
// serves its headers and its users just as well.
//
// This has no include guard, since X11's headers may come between two of ours.

#ifdef Status
#undef Status
using Status = int;
#endif
