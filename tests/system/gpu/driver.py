"""Has an OpenGL driver with no window decode a cooked texture."""

import ctypes
import struct
from ctypes import c_char_p, c_int, c_uint, c_void_p

RED, RG, RGBA, BYTE, SHORT, TEXTURE_2D = 0x1903, 0x8227, 0x1908, 0x1401, 0x1403, 0x0DE1

# In the order of the format's number: its name, its OpenGL format, and the side and the bytes of a
# block. One that is not compressed also has the layout and the type of its pixels.
FORMATS = [("rgba8", 0x8058, 1, 4, RGBA, BYTE), ("bc1", 0x83F1, 4, 8), ("bc3", 0x83F3, 4, 16),
           ("bc4", 0x8DBB, 4, 8), ("bc5", 0x8DBD, 4, 16), ("bc7", 0x8E8C, 4, 16),
           ("astc4x4", 0x93B0, 4, 16), ("astc6x6", 0x93B4, 6, 16), ("astc8x8", 0x93B7, 8, 16),
           ("r8", 0x8229, 1, 1, RED, BYTE), ("rg8", 0x822B, 1, 2, RG, BYTE),
           ("r16", 0x822A, 1, 2, RED, SHORT), ("rgba16", 0x805B, 1, 8, RGBA, SHORT)]


class Driver:
    def __init__(self):
        self.egl = ctypes.CDLL("libEGL.so.1")
        self.egl.eglGetProcAddress.restype = c_void_p
        self.egl.eglGetPlatformDisplay.restype = self.egl.eglCreateContext.restype = c_void_p
        surfaceless, opengl = 0x31DD, 0x30A2
        display = c_void_p(self.egl.eglGetPlatformDisplay(surfaceless, None, None))
        assert self.egl.eglInitialize(display, None, None) and self.egl.eglBindAPI(opengl)
        context = c_void_p(self.egl.eglCreateContext(display, None, None, None))
        assert self.egl.eglMakeCurrent(display, None, None, context)
        self.call("PixelStorei", 0x0CF5, 1)  # Rows have no padding.

    def call(self, name, *arguments):
        types = [c_int if isinstance(each, int) else c_char_p for each in arguments]
        address = self.egl.eglGetProcAddress(b"gl" + name.encode())
        return ctypes.CFUNCTYPE(c_uint, *types)(address)(*arguments)

    def decode(self, cooked):
        """The bytes of each mip as RGBA. An sRGB texture's are left as they are stored."""
        number, mips, width, height = struct.unpack_from("<4xBB2xII", cooked)
        _, code, side, block_bytes, *layout = FORMATS[number]
        rest, decoded = cooked[16:], []
        for mip in range(mips):
            wide, high = max(width >> mip, 1), max(height >> mip, 1)
            size = -(-wide // side) * -(-high // side) * block_bytes
            self.call("TexImage2D" if layout else "CompressedTexImage2D",
                      TEXTURE_2D, 0, code, wide, high, 0, *(layout or [size]), rest[:size])
            pixels = ctypes.create_string_buffer(4 * wide * high)
            self.call("GetTexImage", TEXTURE_2D, 0, RGBA, BYTE, pixels)
            assert self.call("GetError") == 0
            decoded.append(pixels.raw)
            rest = rest[size:]
        assert not rest
        return decoded
