"""The game's sprites. Each is drawn as its left half, and mirrored."""

from pathlib import Path

from indexed_png import write_png

COLORS = {
    " ": "00000000", "_": "00000040", "#": "2b2233", "b": "6b4226", "B": "a9713c", "y": "ffd75e",
    "s": "f2c094", "r": "d0453e", "n": "35508c", "g": "1f5e3b", "G": "2f8043", "l": "63b04f",
    "k": "62667a", "K": "9498a8", "c": "48b8d8", "C": "c0f4ff", "w": "f6efe0",
}

HALVES = {
    "player": "   ##|  #yy|#yyyy| #sss| #s#s| #sss|  #rr| #rrw|#srrw| #nnn| #nn#| _##_|  ___",
    "dog": " ##  |#bb##|#bBBB|#bB#B| #BBw| #Bw#|  #rr| #BBw| #B#B|_##_#| ____",
    "sign": "#######|#BBBBBB|#BbbBbb|#BBBBBB|#BbBbbb|#BBBBBB|#######|     #b|     #b|"
            "   __#b|    ___",
    "chest": " ######|#BByBBB|#BByBBB|#bbybby|######y|#BByBBy|#BByBBB|#bbybbb|#######|_______",
    "open_chest": " ######|#bbybbb|#bbybbb|#######|#k#####|#k#####|#######|#BByBBy|#BByBBB|"
                  "#bbybbb|#######|_______",
    "oak": "       ggg|     ggGll|    gGllll|   gGlllGl|  gGGllGll|  gGGGllll| gGlGGGlGG|"
           " gGllGGGGG|gGGGGGlGGl|gGGGGllGGG|ggGGGGGGGG| ggGgGGGgG| gggggGggg|  gggggggg|"
           "     ggggg|        bb|        bB|    ____bB|   ____bbb|     _____",
    "pine": "       g|      gG|      gl|     gGl|    gGGG|     ggG|    gGGl|   gGGlG|  gGGGGG|"
            "   gggGG|  gGGGGl| gGGGlGG|gGGGGGGG|ggggGggg|   ggggg|   ____b|  _____b|    ____",
    "palm": "   lll    | llGGGll  |lGg  gGGll|G   llGGGG|   lGGggGb|  lGg  gbb|  Gg     B|"
            "  g      b|         B|         b|         B|         b|     ___bB|      ____",
    "flowers": "      r| w   ry|wyw   r| w gGGg|gGGGlGG| gGGGGl|  ggggg|  _____",
    "rock": "    ###|  ##KKK| #KKKKw|#kKKKKK|#kkKKkK|#kkkkkk|_######| ______",
    "crystal": "     #|    #C|    #C| #  cC|#C#ccC|#cCccC| #cccc| #nccc|_#####| _____",
    "door": "         #####|      ###KKKKK|    ##KKKKkKKK|   #KKKkKKKKkk|  #KKKKKkk####|"
            "  #kKKKk#BBBBB| #KkkKk#Bb####| #KKKKk#B#####| #KKkKk#B#####|#kKKKkk#By####|"
            "#kkKKKk#Br####|#KkkkKk#B#####|#KKKkkk#B#####|#kKKKkk#B#####|#kkkkkk#b#####|"
            "##############|______________",
}


def write_sprites(folder: Path) -> list[str]:
    """Writes NAME.png for each, and gives the names."""
    letters = list(COLORS)
    for name, half in HALVES.items():
        rows = [bytes(map(letters.index, row + row[::-1])) for row in half.split("|")]
        write_png(folder / f"{name}.png", rows, list(COLORS.values()))
    return list(HALVES)
