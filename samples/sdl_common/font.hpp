#pragma once

#include <algorithm>
#include <array>
#include <cctype>
#include <cstddef>
#include <string_view>

namespace sample {

inline constexpr int glyph_side = 5;

/// Whether a pixel of a letter is drawn. There are only capitals, digits and some marks.
inline bool has_ink(char letter, int x, int y) {
  static constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:/-+_!'()% ?";
  static constexpr std::size_t per_band = 13;
  static constexpr std::array<std::string_view, 20> rows{
      " ###  ####   #### ####  ##### #####  #### #   #  ###      # #   # #     #   # ",
      "#   # #   # #     #   # #     #     #     #   #   #       # #  #  #     ## ## ",
      "##### ####  #     #   # ####  ####  #  ## #####   #       # ###   #     # # # ",
      "#   # #   # #     #   # #     #     #   # #   #   #   #   # #  #  #     #   # ",
      "#   # ####   #### ####  ##### #      #### #   #  ###   ###  #   # ##### #   # ",

      "#   #  ###  ####   ###  ####   #### ##### #   # #   # #   # #   # #   # ##### ",
      "##  # #   # #   # #   # #   # #       #   #   # #   # #   #  # #   # #     #  ",
      "# # # #   # ####  # # # ####   ###    #   #   # #   # # # #   #     #     #   ",
      "#  ## #   # #     #  #  #  #      #   #   #   #  # #  ## ##  # #    #    #    ",
      "#   #  ###  #      ## # #   # ####    #    ###    #   #   # #   #   #   ##### ",

      " ###    #   ####  ####  #  #  #####  ###  #####  ###   ###                    ",
      "#  ##  ##       #     # #  #  #     #         # #   # #   #               #   ",
      "# # #   #    ###   ###  ##### ####  ####     #   ###   ####                   ",
      "##  #   #   #         #    #      # #   #   #   #   #     #         #     #   ",
      " ###   ###  ##### ####     #  ####   ###    #    ###   ###    #    #          ",

      "    #                     #     #      #   #    #   #        ###              ",
      "   #          #           #     #     #     #      #            #             ",
      "  #    ###   ###          #           #     #     #           ##              ",
      " #            #                       #     #    #                            ",
      "#                 #####   #            #   #    #   #         #               ",
  };
  const auto capital = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  const std::size_t index = std::min(letters.find(capital), letters.size() - 1);
  const std::string_view row = rows[index / per_band * glyph_side + static_cast<std::size_t>(y)];
  return row[index % per_band * (glyph_side + 1) + static_cast<std::size_t>(x)] == '#';
}

}  // namespace sample
