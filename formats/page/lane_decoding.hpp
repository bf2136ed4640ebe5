#pragma once

#include <cstddef>
#include <cstdint>

#include "formats/file/byte_stream.hpp"
#include "formats/page/page_arrays.hpp"

namespace worldbake::detail {

/// Planes are read a block at a time, so this many bytes past the last one must be readable.
inline constexpr std::size_t plane_overrun = 16;

/// Both of these give the same result. Only tests choose among them.
enum class Instructions : std::uint8_t {
  simd,    ///< SSE2 or NEON, where there is one.
  widest,  ///< This also uses AVX2, if the processor has it.
};

/// Fills an array whose stride is whole words. It takes the lanes' records and planes from `front`,
/// and their noisy planes from `tail`. It returns false if those are not valid.
bool decode_lanes(const PageArray& array, ByteReader& front, ByteReader& tail, std::byte* elements,
                  Instructions instructions);

}  // namespace worldbake::detail
