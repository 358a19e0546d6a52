/// A move of the keyboard's cursor in a collection.
package enum CursorMove: Sendable {
  case previous, next, up, down, pageUp, pageDown, start, end
}
