/** @param {number} zoom */
function limited(zoom) {
  return Math.min(1e4, Math.max(1e-7, zoom));
}

/** Where the map looks. Screen coordinates are CSS pixels from its top left corner. */
export class Camera {
  constructor() {
    this.u = 0;
    this.v = 0;
    /** Pixels to a unit. */
    this.zoom = 1;
    this.down = 1;
    this.width = 1;
    this.height = 1;
  }

  /** @param {number} u */
  x(u) {
    return (u - this.u) * this.zoom + this.width / 2;
  }

  /** @param {number} v */
  y(v) {
    return (v - this.v) * this.zoom * this.down + this.height / 2;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Place}
   */
  placeAt(x, y) {
    return {
      u: this.u + (x - this.width / 2) / this.zoom,
      v: this.v + ((y - this.height / 2) / this.zoom) * this.down,
    };
  }

  /**
   * @param {Rect} rect
   * @returns {[number, number, number, number]} Its left, top, width and height on the screen.
   */
  box({ u0, v0, u1, v1 }) {
    const top = this.y(this.down > 0 ? v0 : v1);
    return [this.x(u0), top, (u1 - u0) * this.zoom, (v1 - v0) * this.zoom];
  }

  /** @returns {Rect} */
  view() {
    const [across, along] = [this.width / 2 / this.zoom, this.height / 2 / this.zoom];
    return { u0: this.u - across, v0: this.v - along, u1: this.u + across, v1: this.v + along };
  }

  /** The centre and the zoom for an address, to well within a pixel. */
  text() {
    const decimals = Math.max(0, Math.ceil(Math.log10(this.zoom)) + 2);
    const centre = [this.u, this.v].map(number => number.toFixed(decimals));
    return [...centre, this.zoom.toPrecision(6)].map(Number).join("_");
  }

  /**
   * Returns false, and stays as it is, unless the text is of the kind that `text` gives.
   * @param {string} text
   */
  restore(text) {
    const [u, v, zoom] = text.split("_").map(parseFloat);
    const isView = [u, v, zoom].every(Number.isFinite) && zoom > 0;
    if (isView) {
      Object.assign(this, { u, v, zoom: limited(zoom) });
    }
    return isView;
  }

  /** @param {Rect} rect */
  fit({ u0, v0, u1, v1 }) {
    this.u = (u0 + u1) / 2;
    this.v = (v0 + v1) / 2;
    this.zoom =
      0.84 * Math.min(this.width / Math.max(u1 - u0, 8), this.height / Math.max(v1 - v0, 8));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    this.u -= x / this.zoom;
    this.v -= (y / this.zoom) * this.down;
  }

  /**
   * Keeps the place that is at `x` and `y` there.
   * @param {number} factor
   */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const place = this.placeAt(x, y);
    this.zoom = limited(this.zoom * factor);
    this.pan(x - this.x(place.u), y - this.y(place.v));
  }
}
