// Keeps the page and its address in step.
//
// Choosing something adds an entry to the history. Filtering and moving the map change the current
// entry, so the address always gives what is on the screen. A link has no `view`, which is what
// makes the map move to its target.
import { choiceOf, missingIn } from "address.js";
import { showControls } from "controls.js";
import { byId, fill, make } from "dom.js";
import { FILTER_KEYS, filter, filterEntries, filterOf } from "filter.js";
import { describe } from "panel.js";
import { showSizes } from "sizes.js";

/** Browsers refuse a page that changes its address on every frame. */
const REST_MS = 120;

function currentAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

export class Navigation {
  /** @param {import("map.js").LevelMap} map */
  constructor(map) {
    this.map = map;
    this.timer = 0;
    this.panelsAsked = 0;
    /** The address that the page shows. The browser's is ahead of it until `hashchange`. */
    this.shown = "";
  }

  start() {
    this.map.moved = () => this.recordSoon();
    // A click may be on a link, and Back must then return to the very last view.
    document.addEventListener("click", () => this.record(), { capture: true });
    window.addEventListener("hashchange", async () => {
      const keepsFocus = document.activeElement?.closest("#controls, #stage");
      await this.follow(true);
      this.bringIntoView(!keepsFocus);
    });
    this.follow(true);
  }

  /**
   * Chooses something that the reader is already looking at, so the map stays still.
   * @param {string} address
   */
  select(address) {
    this.record();
    history.pushState(null, "", address);
    this.follow(false);
  }

  /** Call it after any change to the filter. */
  refilter() {
    this.map.refilter();
    this.record();
    this.showPanel();
  }

  /** @param {boolean} reveals Whether the map moves to what is chosen, if the address has no view. */
  async follow(reveals) {
    const { map } = this;
    const address = currentAddress();
    const isSizes = address.has("sizes");
    this.shown = location.hash;
    ["controls", "stage", "panel"].forEach(id => byId(id).toggleAttribute("hidden", isSizes));
    byId("sizes").hidden = !isSizes;
    byId("map-tab").setAttribute("aria-current", String(!isSizes));
    byId("sizes-tab").setAttribute("aria-current", String(isSizes));
    if (isSizes) {
      showSizes(address);
      return;
    }
    Object.assign(filter, filterOf(address));
    map.choose(choiceOf(address));
    if (!map.camera.restore(address.get("view") || "") && reveals) {
      map.reveal();
    }
    this.record();
    showControls(map, () => this.refilter());
    await this.showPanel();
  }

  async showPanel() {
    const { choice, demand, worst } = this.map;
    const asked = ++this.panelsAsked;
    const missing = missingIn(currentAddress(), choice).map(text => make("p.problem", text));
    byId("panel").setAttribute("aria-busy", "true");
    const parts = await describe(choice, demand, worst);
    if (asked === this.panelsAsked) {
      fill(byId("panel"), [...missing, ...parts]).scrollTop = 0;
      byId("panel").setAttribute("aria-busy", "false");
    }
  }

  /** @param {boolean} takesFocus */
  bringIntoView(takesFocus) {
    const result = byId("sizes").hidden ? "#panel h2" : "#sizes [aria-current=true]";
    const element = document.querySelector(result);
    if (takesFocus && element instanceof HTMLElement) {
      // A heading can take the focus only once it has the attribute.
      element.setAttribute("tabindex", String(element.tabIndex));
      element.focus({ preventScroll: true });
    }
    // In a narrow window the panel is below the map, and they scroll together.
    byId("main").scrollTop = 0;
  }

  recordSoon() {
    clearTimeout(this.timer);
    byId("main").setAttribute("aria-busy", "true");
    this.timer = setTimeout(() => this.record(), REST_MS);
  }

  /** Writes the filter and the view into the address. */
  record() {
    clearTimeout(this.timer);
    byId("main").setAttribute("aria-busy", "false");
    if (byId("stage").hidden || location.hash !== this.shown) {
      return;
    }
    const chosen = [...currentAddress()].filter(([key]) => ![...FILTER_KEYS, "view"].includes(key));
    const view = ["view", this.map.camera.text()];
    const address = `#${new URLSearchParams([...chosen, ...filterEntries(), view])}`;
    if (address !== location.hash) {
      history.replaceState(null, "", address);
    }
    this.shown = location.hash;
    byId("map-tab").setAttribute("href", address);
  }
}
