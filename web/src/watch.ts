/** A search on the player, with nodes that explain themselves. */
import { Player } from "../../src/render/figure/player.js";
import { parsed } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { Inspector, type NodeEditor } from "./inspector.ts";
import type { SubjectSource, WatchedSearch } from "./protocol.ts";

export class Watch {
  readonly player = new Player();
  readonly inspector: Inspector;

  constructor(parent: HTMLElement, engine: Engine, editor?: NodeEditor) {
    this.inspector = new Inspector(engine, editor);
    this.player.onstep = (): void => this.inspector.close();
    parent.append(this.player.element);
  }

  /** @param subjects One for each drawing. */
  show({ drawings }: WatchedSearch, subjects: SubjectSource[], step: number): void {
    this.player.load(drawings.map(parsed), step);
    const shown = this.player.panes.flatMap(({ stage }, n) => {
      const drawing = drawings[n];
      const subject = subjects[n];
      return drawing && subject ? [{ stage, drawing, subject }] : [];
    });
    this.inspector.attach(shown);
  }
}
