"""A game links only the parts of the runtime that it uses."""

import os
import subprocess
import unittest

GAME = os.environ["GAME"]


class PlainGame(unittest.TestCase):
    def test_it_links_no_code_for_what_it_does_not_use(self):
        symbols = subprocess.check_output(["nm", "--demangle", GAME], text=True)
        self.assertIn("Streamer::update", symbols)
        for name in ("create_uploader", "serve_tickets", "ResourceReader::read", "Reloading::",
                     "ready_around", "Texture::view", "Mesh::view", "Value::as_int"):
            self.assertFalse(name in symbols, name)

    @unittest.skipUnless(os.environ["IS_PLAIN_RELEASE"] == "1", "the limit is for optimised code")
    def test_its_code_stays_within_150_kilobytes(self):
        figures = subprocess.check_output(["size", GAME], text=True).splitlines()[1]
        code_size = int(figures.split()[0])
        print(f"{code_size:,} bytes of code")
        self.assertLessEqual(code_size, 150_000)


if __name__ == "__main__":
    unittest.main()
