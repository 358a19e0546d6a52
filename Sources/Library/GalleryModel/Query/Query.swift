/// What a search, a filter or a smart gallery asks for: the pictures that meet all its terms.
/// docs/organising.md describes the language.
package struct Query: Equatable, Sendable {
  package enum Condition: Hashable, Sendable {
    case words(String)
    case tag(String)
    case stars(ClosedRange<Int>)
    case flag(Marks.Flag)
    /// A gallery's name or path, which includes the galleries below it.
    case gallery(String)
    case format(PictureFormat)
    case kind(PictureKind)
    case shape(PictureShape)
    case taken(DayRange)
    case added(DayRange)
    case site(String)
    case ranked(Cue)
  }

  package struct Term: Equatable, Sendable {
    package let condition: Condition
    package let isNegated: Bool
    /// The term as it was written, for a message.
    package let text: String
  }

  package private(set) var terms: [Term] = []
  /// The terms that are wrong. They are not among `terms`.
  package private(set) var problems: [QueryError] = []

  /// The pictures that resemble `example` are sought, if there is one.
  package init(_ text: String = "", like example: Example? = nil) {
    if let example {
      terms = [Term(condition: .ranked(.example(example)), isNegated: false, text: "")]
    }
    let tokens = QueryToken.all(in: text)
    guard tokens.count <= Limits.termsInQuery else {
      problems = [QueryError(term: "", reason: .tooManyTerms)]
      return
    }
    for token in tokens where token.field != nil || !token.value.isEmpty {
      let written = String(token.source)
      if let condition = Self.condition(of: token) {
        terms.append(Term(condition: condition, isNegated: token.isNegated, text: written))
      } else if let field = token.field {
        problems.append(QueryError(term: written, reason: .wrongValue(field)))
      }
    }
  }

  /// Its plain words as one phrase, for the pictures that show it. Nil if there are none.
  package var phrase: String? {
    let words = terms.compactMap { term in
      if case .words(let words) = term.condition, !term.isNegated { words } else { nil }
    }
    return words.isEmpty ? nil : words.joined(separator: " ")
  }

  /// Whether any term looks at the pictures' pixels, rather than at their labels alone.
  package var hasCue: Bool { !cues.isEmpty }

  /// Plain words use the model too, but do without it.
  package var needsModel: Bool { cues.contains(where: \.needsModel) }

  private var cues: [Cue] {
    terms.compactMap { if case .ranked(let cue) = $0.condition { cue } else { nil } }
  }

  private static func condition(of token: QueryToken) -> Condition? {
    guard !token.value.isEmpty else { return nil }
    let choice = token.value.lowercased()
    return switch token.field {
    case nil: .words(token.value)
    case .tag: .tag(token.value)
    case .in: .gallery(token.value)
    case .site: .site(choice)
    case .stars: starRange(choice).map(Condition.stars)
    case .flag: Marks.Flag(rawValue: choice).map(Condition.flag)
    case .format: format(choice).map(Condition.format)
    case .kind: PictureKind(rawValue: choice).map(Condition.kind)
    case .shape: PictureShape(rawValue: choice).map(Condition.shape)
    case .taken: DayRange(choice).map(Condition.taken)
    case .added: DayRange(choice).map(Condition.added)
    case .colour: Cue(color: choice).map(Condition.ranked)
    case .shows: .ranked(.subject(token.value))
    }
  }

  private static func starRange(_ text: String) -> ClosedRange<Int>? {
    let isExact = text.first == "="
    let digits = text.dropFirst(isExact ? 1 : 0)
    guard digits.allSatisfy(\.isNumber), let stars = Int(digits), Marks.starRange.contains(stars)
    else { return nil }
    return stars...(isExact ? stars : Marks.starRange.upperBound)
  }

  private static func format(_ name: String) -> PictureFormat? {
    PictureFormat.allCases.first { $0.rawValue == name || $0.fileExtensions.contains(name) }
  }
}

/// A term of a query that means nothing.
package struct QueryError: Error, Equatable, Sendable {
  package enum Reason: Equatable, Sendable {
    case wrongValue(QueryToken.Field)
    case noGallery
    /// The payload is the paths of the galleries that fit.
    case severalGalleries([String])
    case smartGallery
    case tooManyTerms
    case noModel
    /// The payload says why the model or the index failed.
    case unanswered(String)
  }

  package let term: String
  package let reason: Reason

  package init(term: String, reason: Reason) {
    self.term = term
    self.reason = reason
  }
}
