/// A way to sort pictures once. The raw values are the arguments of `salon sort --by`.
package enum PictureOrder: String, CaseIterable, Sendable {
  case name, taken, added, colour, reverse, shuffle
}
