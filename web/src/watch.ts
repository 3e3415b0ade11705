/** A search on the player, with nodes that explain themselves. */
import { Player } from "../../src/render/figure/player.js";
import { parsed } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { Inspector } from "./inspector.ts";
import type { SubjectSource, WatchedSearch } from "./protocol.ts";

export class Watch {
  readonly player = new Player();
  readonly inspector: Inspector;

  constructor(parent: HTMLElement, engine: Engine, onedit?: (text: string) => void) {
    this.inspector = new Inspector(engine, onedit);
    this.player.onstep = (): void => this.inspector.close();
    parent.append(this.player.element);
  }

  /** @param subjects One for each drawing. */
  show({ drawings }: WatchedSearch, subjects: SubjectSource[], step: number): void {
    this.player.load(drawings.map(parsed), step);
    const shown = this.player.panes.flatMap(({ stage }, n) => {
      const [drawing, subject] = [drawings[n], subjects[n]];
      return drawing && subject ? [{ stage, drawing, subject }] : [];
    });
    this.inspector.attach(shown);
  }
}
