// Fills in a finished game's accuracy: by itself while the server is idle, or else after a tap.
import { ask, csrfToken } from "./requests.js";

const HEAD_START = 1.5; // seconds in which a quick "Next game" costs the server nothing

const lines = new Map(); // a room redraws its board while the game's end is on show
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

class Accuracy extends HTMLElement {
  connectedCallback() {
    this.game = `${this.dataset.address} ${this.closest("#board").querySelector("[data-seal]")?.dataset.seal}`;
    if (lines.has(this.game)) return this.replaceChildren(lines.get(this.game));
    this.addEventListener("click", (event) => {
      if (!event.target.closest("a") || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      event.stopPropagation();
      this.offer = [...this.childNodes];
      this.textContent = this.dataset.working;
      this.workOut();
    });
    pause(HEAD_START).then(() => this.workOut());
  }

  // It stops as soon as the next deal takes this element away.
  async workOut() {
    if (this.working) return;
    this.working = true;
    while (this.isConnected) {
      const tapped = Boolean(this.offer);
      const { line, wait, busy, ...more } = await this.slice(tapped);
      if (line) this.dispatchEvent(new CustomEvent("accuracy:known", { bubbles: true, detail: more }));
      if (line) {
        lines.set(this.game, line);
        return this.replaceChildren(line);
      }
      if (busy && this.offer) continue;
      if (wait === undefined || (wait && !this.offer)) break;
      await pause(wait);
    }
    if (this.offer) this.replaceChildren(...this.offer);
    this.offer = this.working = null;
  }

  async slice(tapped) {
    const address = new URL(this.dataset.address, location.href);
    if (!tapped) address.searchParams.set("idle", "");
    const headers = { "X-CSRFToken": csrfToken(this.closest("form")) };
    const { html } = await ask(address, { method: "POST", headers });
    try {
      return JSON.parse(html);
    } catch {
      return {};
    }
  }
}

customElements.define("game-accuracy", Accuracy);
