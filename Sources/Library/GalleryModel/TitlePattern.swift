/// A title with fields in braces, such as `{gallery} {n}`. A doubled brace stands for one.
package struct TitlePattern: Equatable, Sendable {
  /// A field that does not exist, or a brace that is not closed, as it was written.
  package struct UnknownField: Error, Equatable {
    package let text: String
  }

  package enum Field: String, CaseIterable, Sendable {
    case number = "n"
    case title, gallery, section, taken
  }

  private enum Piece: Equatable {
    case text(Character)
    case field(Field)
  }

  private var pieces: [Piece] = []

  package init(_ text: String) throws(UnknownField) {
    var rest = text[...]
    while let character = rest.popFirst() {
      let isDoubled = "{}".contains(character) && rest.first == character
      if isDoubled { rest.removeFirst() }
      guard character == "{", !isDoubled else {
        pieces.append(.text(character))
        continue
      }
      let name = rest.prefix { $0 != "}" }
      rest = rest[name.endIndex...]
      guard rest.popFirst() != nil else { throw UnknownField(text: "{\(name)") }
      guard let field = Field(rawValue: name.lowercased()) else {
        throw UnknownField(text: "{\(name)}")
      }
      pieces.append(.field(field))
    }
  }

  /// The title of the `number`th of `count` pictures. A value that it lacks is left out.
  package func title(of picture: Picture, number: Int, count: Int, gallery: String, section: String)
    -> String
  {
    let zeros = max("\(count)".count, 3) - "\(number)".count
    let texts: [String] = pieces.map { piece in
      switch piece {
      case .text(let character): String(character)
      case .field(.number): String(repeating: "0", count: zeros) + "\(number)"
      case .field(.title): picture.title
      case .field(.gallery): gallery
      case .field(.section): section
      case .field(.taken): String(picture.original?.facts.takenAt?.prefix { $0 != "T" } ?? "")
      }
    }
    return texts.joined()
  }
}
