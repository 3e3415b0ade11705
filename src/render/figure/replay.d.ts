/** A recorded search, as `replay.rs` writes it. */
declare namespace Replay {
  interface Search {
    heading: string;
    /** Set for a search that is flawed on purpose. */
    warning: string | null;
    /** How to read the drawing. */
    key: string;
    /** Each comes after its parent. */
    nodes: Node[];
    frames: Frame[];
    listing: string[];
  }

  interface Node {
    parent: number | null;
    best: boolean;
    /** Its label, or else its path. */
    name: string;
    /** As in `[2 1]`. */
    path: string;
    /** What it is, in words. */
    kind: string;
    /** The middle of its top edge in the drawing. */
    x: number;
    y: number;
  }

  interface Frame {
    at: number | null;
    /** The kind of step. The frames before and after the search have none. */
    event: string | null;
    /** The nodes that the place, the sentence and the reason name. */
    named: number[];
    place: string;
    sentence: string;
    /** Why a cut is safe, a line for each cut, and the node that its bound came from. */
    reason: string | null;
    origin: number | null;
    line: number | null;
    /** Whether the changes of all earlier frames are undone. */
    startsOver: boolean;
    changes: Change[];
  }

  interface Change {
    node: number;
    value: string;
    bounds: [string, string];
    cut: boolean;
  }
}
