/** What a sheet needs of a picture of its tree. A node is known by its place in the drawing. */
import type { BoxKind, NodePath, PageDrawing } from "./protocol.ts";

export interface Box {
  id: number;
  path: NodePath;
  field: BoxKind;
  input: HTMLInputElement;
}

/** The classes that a node has. */
export interface NodeClasses {
  struck: boolean;
  /** It is struck, or lies under a struck node. */
  skipped: boolean;
  right: boolean;
  missed: boolean;
  extra: boolean;
  "first-wrong": boolean;
}

export interface NodeLook {
  classes: NodeClasses;
  /** The same in words, for a screen reader. */
  told: string;
  /** What the verdict calls the node, if it finds fault there. */
  name: string | null;
}

export interface SheetLayout {
  readonly element: HTMLElement;
  /** @param boxes In the order of solving. */
  show(drawing: PageDrawing, boxes: Box[]): void;
  paint(id: number, look: NodeLook): void;
  /** Brings a node into view. */
  reveal(id: number): void;
}
