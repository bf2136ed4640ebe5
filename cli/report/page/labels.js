const HEIGHT = 14;
const LONGEST = 40;

/** Writes names on the map, leaving out any that would cover an earlier one. */
export class Labels {
  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.context = context;
    /** @type {{x: number, y: number, width: number, chunk?: Chunk}[]} */
    this.taken = [];
    context.font = "11px system-ui, sans-serif";
    context.textBaseline = "top";
  }

  /**
   * @param {string} name
   * @param {number} x
   * @param {number} y
   * @param {string} color
   * @param {Chunk} [chunk] What a click on the name chooses.
   */
  add(name, x, y, color, room = Infinity, chunk = undefined) {
    const text = name.length > LONGEST ? `${name.slice(0, LONGEST)}…` : name;
    const width = text && room > 30 ? this.context.measureText(text).width + 4 : Infinity;
    if (
      width >= room ||
      this.taken.some(
        other => Math.abs(other.y - y) < HEIGHT && x < other.x + other.width && other.x < x + width,
      )
    ) {
      return;
    }
    this.taken.push({ x, y, width, chunk });
    this.context.fillStyle = "#11151cb0";
    this.context.fillRect(x, y, width, HEIGHT);
    this.context.fillStyle = color;
    this.context.fillText(text, x + 2, y + 2);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  chunkAt(x, y) {
    return this.taken.find(
      label => x >= label.x && x <= label.x + label.width && y >= label.y && y <= label.y + HEIGHT,
    )?.chunk;
  }
}
