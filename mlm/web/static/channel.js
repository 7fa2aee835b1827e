// Asks for views through a component's Gradio event, and matches the replies that arrive as its value.

const PROBE_MILLISECONDS = 3_000; // the server sends something every two seconds
const ASK_AGAIN_MILLISECONDS = 12_000;
const TROUBLES = {
  offline: "The lab cannot be reached. Your text is still here: check your connection, then try again.",
  refused: "The lab’s server did not take this request: it is busy, or has a fault. Try again in a few seconds.",
};

export class Channel {
  #pending = new Map();
  #count = 0;

  constructor({ ask, props, watch }) {
    this.send = ask;
    watch("value", () => this.#hear(JSON.parse(props.value)));
  }

  /** Resolves to the reply, or to { trouble } if there was none. The server drops older asks for the same `purpose`. */
  ask(view, settings, { purpose = "show", signal, onUpdate = () => {} } = {}) {
    // Gradio would give the session up for lost.
    if (!navigator.onLine) return Promise.resolve({ trouble: TROUBLES.offline });
    return new Promise((resolve) => {
      const asked = { view, settings, purpose, onUpdate };
      asked.finish = (reply) => {
        this.#forget(asked);
        resolve(reply);
      };
      signal?.addEventListener("abort", () => asked.finish(null));
      this.#send(asked);
    });
  }

  #send(asked) {
    this.#forget(asked);
    Object.assign(asked, { id: (this.#count += 1), heard: false });
    this.#pending.set(asked.id, asked);
    this.send({ id: asked.id, view: asked.view, settings: asked.settings, purpose: asked.purpose });
    this.#expect(asked);
  }

  #forget(asked) {
    this.#pending.delete(asked.id);
    asked.timers?.forEach(clearTimeout);
  }

  /** Gradio tells a script nothing when a connection breaks, and can miss a reply that starts as its stream closes. */
  #expect(asked) {
    asked.timers?.forEach(clearTimeout);
    const probe = () => fetch("gradio_api/app_id").catch(() => asked.finish({ trouble: TROUBLES.offline }));
    asked.timers = [setTimeout(probe, PROBE_MILLISECONDS), setTimeout(() => this.#send(asked), ASK_AGAIN_MILLISECONDS)];
  }

  #hear({ id, reply, refused, ...update }) {
    const unheard = refused ? [...this.#pending.values()].filter(({ heard }) => !heard) : [];
    for (const asked of unheard) asked.finish({ trouble: TROUBLES.refused });
    const asked = this.#pending.get(id);
    if (!asked) return;
    if (reply) return asked.finish(reply);
    asked.heard = true;
    this.#expect(asked);
    asked.onUpdate(update);
  }
}
