"""The libraries that the baker is linked with, in the order in which they can be built.

They are Debian 12's, so that an archive bakes the bytes that a build on Debian 12 does. A newer
release gives only what has no part in those bytes, and the ASTC encoder.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from debian_sources import NEWER, STABLE


@dataclass(frozen=True)
class Library:
    package: str  # Debian's name for the sources.
    on: str = ""  # CMake options, here and in the next two.
    off: str = ""
    options: dict[str, str] = field(default_factory=dict)  # More, or else flags, by target.
    folder: str = "."  # Where its CMakeLists.txt is.
    headers: str = ""  # In place of CMake: a pattern for what to copy into include/,
    archive: tuple[str, str] | None = None  # and a static library with a pattern for its sources.
    lacks: str = ""  # A file that its CMakeLists.txt includes, but that was not shipped.
    release: str = STABLE
    targets: tuple[str, ...] = ("linux", "macos", "windows")


# These change the size of Mbed TLS's structs, so libcurl needs them too.
TLS_THREADS = "'-DCMAKE_C_FLAGS=-DMBEDTLS_THREADING_C -DMBEDTLS_THREADING_PTHREAD'"

# With the macros that Clang now defines, older libraries take macOS for the Mac OS of the 1990s.
NOT_THE_OLD_MAC = "-fno-define-target-os-macros"

LIBRARIES = (
    Library("cli11", off="CLI11_BUILD_TESTS CLI11_BUILD_EXAMPLES CLI11_BUILD_DOCS"),
    Library("fast-float", headers="include/fast_float", release=NEWER),
    Library("libstb", headers="stb_dxt.h"),
    Library("nlohmann-json3", off="JSON_BuildTests"),
    Library("rapidjson", headers="include/rapidjson"),
    Library("robin-map", release=NEWER),
    Library("utfcpp", headers="source/*", release=NEWER),
    Library("xxhash", headers="xxhash.h"),

    Library("fmtlib", off="FMT_DOC FMT_TEST"),
    Library("libzstd", folder="build/cmake",
            off="ZSTD_BUILD_PROGRAMS ZSTD_BUILD_SHARED ZSTD_LEGACY_SUPPORT "
                "ZSTD_MULTITHREAD_SUPPORT"),
    Library("pcre2", off="PCRE2_BUILD_PCRE2GREP PCRE2_BUILD_TESTS"),
    Library("pugixml"),
    Library("utf8proc"),
    Library("yaml-cpp", off="YAML_CPP_BUILD_CONTRIB YAML_CPP_BUILD_TESTS YAML_CPP_BUILD_TOOLS"),
    # Its CMake project always makes a shared library too.
    Library("zlib", headers="z[cl]*.h", archive=("libz.a", "[!g]*.c"),
            options={"macos": NOT_THE_OLD_MAC}),

    # Debian's CMake project for it wants the libraries of its command-line tool.
    Library("astc-encoder", headers="Source/astcenc.h",
            archive=("libastcenc.a", "Source/astcenc_*.cpp"),
            options={"linux": "-msse4.1 -mpopcnt", "windows": "-msse4.1 -mpopcnt"}, release=NEWER),
    Library("draco"),
    Library("libjpeg-turbo", off="ENABLE_SHARED WITH_SIMD WITH_TURBOJPEG"),
    Library("libpng1.6", off="PNG_EXECUTABLES PNG_HARDWARE_OPTIMIZATIONS PNG_SHARED PNG_TESTS",
            options={"macos": f"-DCMAKE_C_FLAGS={NOT_THE_OLD_MAC}"}),
    Library("libwebp", off=" ".join(f"WEBP_BUILD_{part}" for part in (
        "ANIM_UTILS", "CWEBP", "DWEBP", "EXTRAS", "GIF2WEBP", "IMG2WEBP", "LIBWEBPMUX", "VWEBP",
        "WEBPINFO", "WEBPMUX"))),
    Library("meshoptimizer"),

    Library("libogg", off="INSTALL_DOCS"),
    Library("libvorbis"),
    Library("flac", off="BUILD_CXXLIBS BUILD_DOCS BUILD_EXAMPLES BUILD_PROGRAMS INSTALL_MANPAGES "
                        "WITH_ASM WITH_FORTIFY_SOURCE WITH_STACK_PROTECTOR"),
    # Its vector code rounds otherwise than its plain code.
    Library("opus", off="OPUS_STACK_PROTECTOR OPUS_X86_MAY_HAVE_AVX OPUS_X86_MAY_HAVE_SSE "
                        "OPUS_X86_MAY_HAVE_SSE2 OPUS_X86_MAY_HAVE_SSE4_1",
            lacks="opus_buildtype.cmake"),
    Library("mpg123", folder="ports/cmake", off="BUILD_LIBOUT123 BUILD_PROGRAMS"),
    Library("libsndfile", off="BUILD_EXAMPLES BUILD_PROGRAMS ENABLE_CPACK ENABLE_MPEG",
            options={"windows": "-DCMAKE_C_FLAGS=-DFLAC__NO_DLL"}),

    Library("mbedtls", off="ENABLE_PROGRAMS ENABLE_TESTING GEN_FILES MBEDTLS_FATAL_WARNINGS",
            options={"linux": TLS_THREADS, "macos": TLS_THREADS}, release=NEWER,
            targets=("linux", "macos")),
    Library("curl", on="HTTP_ONLY CURL_DISABLE_ALTSVC CURL_DISABLE_COOKIES CURL_DISABLE_NTLM",
            off="BUILD_CURL_EXE BUILD_EXAMPLES BUILD_LIBCURL_DOCS BUILD_MISC_DOCS CURL_BROTLI "
                "CURL_USE_LIBPSL CURL_USE_LIBSSH2 CURL_ZLIB CURL_ZSTD ENABLE_CURL_MANUAL "
                "PICKY_COMPILER USE_LIBIDN2 USE_NGHTTP2",
            release=NEWER, options={
                "linux": f"{TLS_THREADS} -DCURL_USE_MBEDTLS=ON -DCURL_CA_PATH=/etc/ssl/certs",
                "windows": "-DCURL_USE_SCHANNEL=ON",
                # With IPv6 it would need frameworks that only Apple's own tools have.
                "macos": f"{TLS_THREADS} -DCURL_USE_MBEDTLS=ON -DCURL_CA_BUNDLE=/etc/ssl/cert.pem "
                         "-DENABLE_IPV6=OFF"}),

    # musl's own allocator makes threads wait for each other. Only as C++ does this one throw when
    # memory runs out, and its CMake project cannot make zig take C files for that.
    Library("mimalloc", headers="include/*", archive=("libmimalloc.a", "src/static.c"),
            options={"linux": "-x c++ -DMI_MALLOC_OVERRIDE -DMI_LIBC_MUSL -fno-builtin-malloc"},
            release=NEWER, targets=("linux",)),
)
