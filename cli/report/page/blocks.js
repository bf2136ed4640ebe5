// Reads the data blocks that the page carries.
import { byId } from "dom.js";

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) {
    bytes[index] = binary.charCodeAt(index);
  }
  return bytes;
}

/** @param {string} id */
export function readBlock(id) {
  const deflated = new Response(fromBase64(byId(id).textContent || "")).body;
  return new Response(deflated?.pipeThrough(new DecompressionStream("deflate"))).text();
}

/**
 * One block of a series, which is a list of `world.block_items` things, or fewer if it is the last.
 * @param {string} series
 * @param {number} number
 */
export async function readSeriesBlock(series, number) {
  return JSON.parse(await readBlock(`${series}-${number}`));
}
