import GLibBridge
import GalleryModel
import Localization
import Messages
import Texts

/// A way to finish what is being typed.
package struct Suggestion: Equatable {
  package let title: String
  package let detail: String
  /// The field's whole text, once the suggestion is taken.
  package let completion: String
}

/// Completes tags and the terms of queries.
@MainActor
package struct Suggester {
  private typealias Candidate = (value: String, detail: String)

  package static let most: Int = 6

  let tallies: Tallies
  let galleries: GalleryIndex

  /// For the last of the tags in a text, which commas separate.
  package func tags(completing text: String, except present: [String] = []) -> [Suggestion] {
    let start = text.lastIndex(where: \.separatesTags).map(text.index(after:)) ?? text.startIndex
    let typed = text[start...].asTagName
    guard !typed.isEmpty else { return [] }
    let taken = Set(present)
    return best(of: tagCandidates.filter { !taken.contains($0.value) }, for: typed).map {
      Suggestion(
        title: $0.value.withoutControlCharacters, detail: $0.detail,
        completion: text[..<start] + $0.value)
    }
  }

  /// For the last term of a query.
  package func terms(completing text: String) -> [Suggestion] {
    guard var last = QueryToken.all(in: text).last, last.source.endIndex == text.endIndex else {
      return []
    }
    let head = text[..<last.source.startIndex]
    if last.source == "#" { last = QueryToken(.tag, "") }
    func suggestion(_ field: QueryToken.Field, _ candidate: Candidate) -> Suggestion {
      let term = QueryToken(field, candidate.value, isNegated: last.isNegated).text
      return Suggestion(
        title: term.withoutControlCharacters, detail: candidate.detail,
        completion: head + term + " ")
    }
    if let field = last.field {
      let found = best(of: candidates(for: field), for: last.value)
      // A term that is finished needs no help.
      if found.count == 1, found[0].value.caseFolded == last.value.caseFolded { return [] }
      return found.map { suggestion(field, $0) }
    }
    guard last.value.count > 1 else { return [] }
    let fields = QueryToken.Field.allCases.filter { $0.rawValue.hasPrefix(last.value.lowercased()) }
      .map {
        let prefix = (last.isNegated ? "-" : "") + $0.rawValue + ":"
        return Suggestion(title: prefix, detail: Self.meaning(of: $0), completion: head + prefix)
      }
    let tags = best(of: tagCandidates, for: last.value).map { suggestion(.tag, $0) }
    return Array((fields + tags).prefix(Self.most))
  }

  private var tagCandidates: [Candidate] {
    tallies.tags.sorted { $0.count > $1.count }.map { ($0.name, grouped($0.count)) }
  }

  private func candidates(for field: QueryToken.Field) -> [Candidate] {
    switch field {
    case .tag: return tagCandidates
    case .in: return galleries.containers.map { (galleries.tree.path(of: $0.id), "") }
    case .stars:
      let least: [Candidate] = (1...4).map {
        ("\($0)", tr($0, "At least {n} star", "At least {n} stars"))
      }
      return least + [("5", MarkChange.stars(5).spoken), ("=0", MarkChange.stars(0).spoken)]
    case .taken, .added:
      let today = Readable.today
      let year = Int(today.prefix(4)) ?? 1
      return [
        ("\(year)", tr("This year")), ("\(today.prefix(7))", tr("This month")),
        (today, tr("Today")),
        ("\(year - 1)..\(year)", tr("This year and the last")),
      ]
    case .flag, .format, .kind, .shape, .site, .colour, .shows:
      return field.choices.map { ($0, "") }
    }
  }

  /// Those that start with what was typed, and then those that hold it, whatever the case or accents.
  private func best(of candidates: [Candidate], for typed: String) -> [Candidate] {
    let wanted = typed.foldedForSearch
    let folded = candidates.map { (candidate: $0, name: $0.value.foldedForSearch) }
    let starting = folded.filter { $0.name.hasPrefix(wanted) }
    let holding = folded.lazy.filter { !$0.name.hasPrefix(wanted) && $0.name.contains(wanted) }
    let ranked = starting.filter { $0.name == wanted } + starting.filter { $0.name != wanted }
    return (ranked.prefix(Self.most) + holding.prefix(max(Self.most - ranked.count, 0))).map(
      \.candidate)
  }

  private static func meaning(of field: QueryToken.Field) -> String {
    switch field {
    case .tag: tr("With a tag")
    case .stars: tr("With so many stars")
    case .flag: tr("Picked or rejected")
    case .in: tr("In a gallery")
    case .format: tr("Of a file format")
    case .kind: tr("Still or animated")
    case .shape: tr("Of a shape")
    case .taken: tr("Taken at a date")
    case .added: tr("Added at a date")
    case .site: tr("From a web site")
    case .colour: tr("With a colour")
    case .shows: tr("Showing a subject")
    }
  }
}
