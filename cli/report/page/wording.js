/** @param {number} bytes */
export function size(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  let unit = 0;
  while (bytes >= 1024 ** (unit + 1) && unit + 1 < units.length) {
    unit++;
  }
  // The commands round a tie such as 1.25 to the even digit, where `toFixed` would round it up.
  const tenths = (10 * bytes) / 1024 ** unit;
  const rounded = tenths % 2 === 0.5 ? Math.floor(tenths) : Math.round(tenths);
  return `${(rounded / 10).toFixed(unit > 0 ? 1 : 0)} ${units[unit]}`;
}

/**
 * @param {number} count
 * @param {string} [noun]
 */
export function counted(count, noun) {
  const digits = count.toLocaleString("en");
  return noun ? `${digits} ${noun}${count === 1 ? "" : "s"}` : digits;
}

/** @param {number} number */
export function short(number) {
  return String(Math.round(number * 100) / 100);
}

/**
 * @param {number} bytes
 * @param {number} budget Zero if there is none.
 */
export function against(bytes, budget) {
  const share = `${Math.round((100 * bytes) / budget)}% of the budget`;
  return budget > 0 ? `${size(bytes)}, ${share}` : size(bytes);
}

/**
 * @param {Place} place
 * @param {string} up
 */
export function placeText({ u, v, h }, up) {
  const height = h === undefined ? "" : `, ${up} ${short(h)}`;
  return up === "y"
    ? `x ${short(u)}${height}, z ${short(v)}`
    : `x ${short(u)}, y ${short(v)}${height}`;
}

/** @param {Loadable} thing */
export function stayOf(thing) {
  if (thing.on_demand || thing.streamed) {
    return thing.on_demand ? "on demand" : "streamed";
  }
  return thing.level.raw.role === "resident" ? "resident" : "with the level";
}
