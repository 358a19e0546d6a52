import GLibBridge
import GalleryModel
import Localization
import Messages
import Texts

/// One of the filter bar's menus. It only writes terms into the query, and reads them back.
package enum Facet: String, CaseIterable, Sendable {
  case stars, flag, tags, colour, shape, kind, date

  package struct Option: Equatable {
    package let title: String
    /// Empty for the option that takes the facet's terms away. One that ends in a colon is for the
    /// user to finish.
    package let term: String
  }

  private static let mostTags: Int = 12

  package var title: String {
    switch self {
    case .stars: tr("Stars")
    case .flag: tr("Flag")
    case .tags: tr("Tags")
    case .colour: tr("Colour")
    case .shape: tr("Shape")
    case .kind: tr("Kind")
    case .date: tr("Date")
    }
  }

  private var fields: [QueryToken.Field?] {
    switch self {
    case .stars: [.stars]
    case .flag: [.flag]
    case .tags: [.tag]
    case .colour: [.colour]
    case .shape: [.shape]
    case .kind: [.kind, .format]
    case .date: [.taken, .added]
    }
  }

  /// The menu's options, in groups. Of the tags it lists the most used.
  package func options(tags: [Tag] = []) -> [[Option]] {
    [[Option(title: tr("Any"), term: "")]] + groups(tags: tags).map { $0.map(Option.init) }
  }

  /// The facet's terms in a query that are understood, spelled as its options spell them.
  package func terms(in query: String) -> [String] {
    let own = QueryToken.all(in: query).filter { fields.contains($0.field) }
    return own.map(\.text).filter { Query($0).problems.isEmpty }
  }

  /// The colour that a query asks for, as `0xRRGGBB`.
  package static func color(in query: String) -> UInt32? {
    for term in Query(query).terms where !term.isNegated {
      if case .ranked(.color(let color)) = term.condition { return color }
    }
    return nil
  }

  /// What its button says, or nil if the query has none of its terms.
  package func summary(of query: String) -> String? {
    let known = options().joined()
    let parts = terms(in: query).map { term in
      let token = QueryToken.all(in: term)[0]
      return known.first { $0.term == term.lowercased() }?.title ?? (token.isNegated ? "−" : "")
        + token.value
    }
    return parts.isEmpty
      ? nil : parts.joined(separator: ", ").withoutControlCharacters.shortened(to: 24)
  }

  /// The query with an option in place of the facet's terms. Tags add up, and a second choice of
  /// one takes it away.
  package func applying(_ term: String, to query: String) -> String {
    let isToggle = self == .tags && !term.isEmpty
    let isRepeat = isToggle && terms(in: query).contains { $0.caseFolded == term.caseFolded }
    let rest = QueryToken.rewriting(query) { token in
      let goes =
        isToggle
        ? token.text.caseFolded == term.caseFolded || token.value.isEmpty
        : fields.contains(token.field)
      return goes ? nil : token
    }
    return (rest + " " + (isRepeat ? "" : term)).trimmed
  }

  private func groups(tags: [Tag]) -> [[(title: String, term: String)]] {
    switch self {
    case .stars:
      let ranks = (1...5).map {
        (String(repeating: "★", count: $0) + ($0 < 5 ? "+" : ""), "stars:\($0)")
      }
      return [ranks, [(tr("No Stars"), "stars:=0")]]
    case .flag:
      return [
        [
          (tr("Picks"), "flag:pick"), (tr("Unflagged"), "flag:none"),
          (tr("Rejects"), "flag:reject"),
          (tr("Not Rejected"), "-flag:reject"),
        ]
      ]
    case .tags:
      let mostUsed = Set(tags.sorted { $0.count > $1.count }.prefix(Self.mostTags).map(\.id))
      let listed = tags.filter { mostUsed.contains($0.id) }.map {
        ($0.name.withoutControlCharacters.shortened(to: 40), QueryToken(.tag, $0.name).text)
      }
      return [listed, tags.count > listed.count ? [(tr("Other Tag…"), "tag:")] : []]
    case .colour:
      return [
        NamedColor.allCases.map { ($0.title, "colour:\($0.rawValue)") },
        [(tr("Black and White"), "colour:\(Cue.monochromeName)")],
      ]
    case .shape:
      return [
        [
          (tr("Landscape"), "shape:landscape"), (tr("Portrait"), "shape:portrait"),
          (tr("Square"), "shape:square"),
        ]
      ]
    case .kind:
      return [
        [
          (tr("Still Pictures"), "kind:picture"), (tr("Animations"), "kind:animation"),
          (tr("Videos"), "kind:video"),
        ],
        [(tr("File Format…"), "format:")],
      ]
    case .date:
      let today = Readable.today
      let (month, year) = (today.prefix(7), Int(today.prefix(4)) ?? 1)
      return [
        [
          (tr("Added Today"), "added:\(today)"), (tr("Added This Month"), "added:\(month)"),
          (tr("Added This Year"), "added:\(year)"),
        ],
        [
          (tr("Taken This Month"), "taken:\(month)"), (tr("Taken This Year"), "taken:\(year)"),
          (tr("Taken Last Year"), "taken:\(year - 1)"), (tr("Other Dates…"), "taken:"),
        ],
      ]
    }
  }
}
