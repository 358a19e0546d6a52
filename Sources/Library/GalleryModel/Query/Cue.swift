/// What pictures are ranked by: something in their pixels rather than in their labels.
package enum Cue: Hashable, Sendable {
  /// `0xRRGGBB`.
  case color(UInt32)
  case monochrome
  /// A phrase for what they show.
  case subject(String)
  case example(Example)

  /// The value of `colour:` that finds pictures in black and white.
  package static let monochromeName: String = "monochrome"

  var needsModel: Bool {
    switch self {
    case .color, .monochrome: false
    case .subject, .example: true
    }
  }

  /// The value of a `colour:` term, in lower case.
  package init?(color text: String) {
    let named = NamedColor(rawValue: text == "gray" ? "grey" : text)
    if let color = named?.rgb ?? UInt32(hexCode: text) {
      self = .color(color)
    } else if text == Self.monochromeName {
      self = .monochrome
    } else {
      return nil
    }
  }
}

/// A picture whose like is sought.
package struct Example: Hashable, Sendable {
  /// The model's unit vector.
  package let vector: [Float]
  /// The library's file that it was taken from, which is left out of the results.
  package let source: FileKey?

  package init(vector: [Float], source: FileKey?) {
    self.vector = vector
    self.source = source
  }
}

/// The raw values are those of `colour:` terms, which smart galleries store.
package enum NamedColor: String, CaseIterable, Sendable {
  case red, orange, yellow, green, teal, blue, purple, pink, brown, beige, black, grey, white

  /// Each is as muted as the middle of what goes by its name, such as leaves and skies.
  package var rgb: UInt32 {
    switch self {
    case .red: 0xDC1E1E
    case .orange: 0xF0781E
    case .yellow: 0xF5D228
    case .green: 0x50962D
    case .teal: 0x37918C
    case .blue: 0x3C78C8
    case .purple: 0x7D4B9B
    case .pink: 0xEB96B4
    case .brown: 0x78502D
    case .beige: 0xE1CDA5
    case .black: 0x0A0A0A
    case .grey: 0x808080
    case .white: 0xFAFAFA
    }
  }
}
