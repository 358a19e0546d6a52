/// The modifier keys that change what a click or a key selects.
package struct Modifiers: OptionSet, Sendable {
  package static let control: Modifiers = Modifiers(rawValue: 1)
  package static let shift: Modifiers = Modifiers(rawValue: 2)

  package let rawValue: Int

  package init(rawValue: Int) {
    self.rawValue = rawValue
  }
}
