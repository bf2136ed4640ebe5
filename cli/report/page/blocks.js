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
 * The lines of JSON in one of a level's blocks, an object each.
 * @param {Level} level
 * @param {number} number
 */
export async function readObjectLines(level, number) {
  const text = await readBlock(`${level.raw.objects.blocks}-${number}`);
  return text
    .split("\n")
    .slice(1, -2)
    .map(line => line.replace(/,$/, ""));
}

/**
 * Parses a line, keeping as text the whole numbers that a double would round.
 * @param {string} line
 * @returns {Record<string, unknown>}
 */
export function parseObject(line) {
  const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/g;
  return JSON.parse(
    line.replace(stringOrNumber, token => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token)),
  );
}
