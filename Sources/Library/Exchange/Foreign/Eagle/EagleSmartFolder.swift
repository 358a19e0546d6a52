import GLibBridge
import GalleryModel
import Texts

/// One of Eagle's smart folders, which finds the items that meet all its conditions.
struct EagleSmartFolder: Decodable {
  struct Condition: Decodable {
    var match: String?
    /// `FALSE` turns it round.
    var boolean: String?
    var rules: [Rule]?
  }

  struct Rule: Decodable {
    private enum CodingKeys: CodingKey {
      case property, method, value
    }

    let property: String
    let method: String
    /// Empty if the value is neither a text nor a list of them, which no rule that Salon can say has.
    let values: [String]

    init(from decoder: any Decoder) throws {
      let fields = try decoder.container(keyedBy: CodingKeys.self)
      property = try fields.decode(String.self, forKey: .property)
      method = try fields.decode(String.self, forKey: .method)
      let list = try? fields.decode([LooseText?].self, forKey: .value)
      values = (list ?? [try? fields.decode(LooseText.self, forKey: .value)]).compactMap {
        $0?.text
      }
    }
  }

  var conditions: [Condition]?
  /// Each has its parent's conditions too.
  var children: [Attempt<EagleSmartFolder>]?

  /// The terms that say the same. Nil if a query cannot. `leaves` are the IDs of the folders that hold no others.
  func terms(leaves: Set<String>) -> [QueryToken]? {
    let lists = (conditions ?? []).map { $0.clause(leaves: leaves)?.conjunction }
    guard !lists.contains(nil) else { return nil }
    return lists.flatMap { $0 ?? [] }
  }
}

/// Terms of which all must hold, or any one.
private struct Clause {
  let terms: [QueryToken]
  var needsAll: Bool = true

  var negated: Clause {
    Clause(
      terms: terms.map { QueryToken($0.field, $0.value, isNegated: !$0.isNegated) },
      needsAll: !needsAll)
  }

  /// A query has no "or".
  var conjunction: [QueryToken]? { needsAll || terms.count == 1 ? terms : nil }

  init(terms: [QueryToken], needsAll: Bool = true) {
    self.terms = terms
    self.needsAll = needsAll
  }

  init(stars: Set<Int>) {
    if let least = stars.min(), stars == Set(least...Marks.starRange.upperBound) {
      self.init(terms: [QueryToken(.stars, "\(least)")])
    } else if let only = stars.first, stars.count == 1 {
      self.init(terms: [QueryToken(.stars, "=\(only)")])
    } else {
      let others = Marks.starRange.filter { !stars.contains($0) }
      self.init(terms: others.map { QueryToken(.stars, "=\($0)", isNegated: true) })
    }
  }
}

extension EagleSmartFolder.Condition {
  fileprivate func clause(leaves: Set<String>) -> Clause? {
    guard let rules, !rules.isEmpty else { return Clause(terms: []) }
    let (needsAll, isNegated) = (match?.uppercased() == "AND", boolean?.uppercased() == "FALSE")
    let ratings = rules.compactMap(\.stars)
    if ratings.count == rules.count {
      let stars = ratings.reduce(ratings[0]) { needsAll ? $0.intersection($1) : $0.union($1) }
      return Clause(stars: isNegated ? Set(Marks.starRange).subtracting(stars) : stars)
    }
    let parts = rules.compactMap { $0.clause(leaves: leaves) }
    let fitTogether = parts.allSatisfy { $0.needsAll == needsAll || $0.terms.count == 1 }
    guard parts.count == rules.count, parts.count == 1 || fitTogether else { return nil }
    let whole =
      parts.count == 1 ? parts[0] : Clause(terms: parts.flatMap(\.terms), needsAll: needsAll)
    return isNegated ? whole.negated : whole
  }
}

extension EagleSmartFolder.Rule {
  /// The ratings that it takes, if it is about those.
  fileprivate var stars: Set<Int>? {
    guard property == "rating" else { return nil }
    let named = Set(values.joined().replacing("none", with: "0").compactMap(\.wholeNumberValue))
    guard let first = named.min() else { return nil }
    let tests: [String: (Int) -> Bool] = [
      "equal": named.contains, "contain": named.contains, "=": named.contains,
      "unequal": { !named.contains($0) }, ">=": { $0 >= first }, ">": { $0 > first },
      "<=": { $0 <= first }, "<": { $0 < first },
    ]
    return tests[method].map { Set(Marks.starRange.filter($0)) }
  }

  fileprivate func clause(leaves: Set<String>) -> Clause? {
    guard !values.isEmpty else { return nil }
    switch property {
    case "rating": return stars.map(Clause.init)
    case "tags": return membership(in: values.map { QueryToken(.tag, $0.asTagName) })
    case "folders":
      // Eagle looks only at a folder's own items, while `in:` includes the galleries below.
      return values.allSatisfy(leaves.contains)
        ? membership(in: values.map { QueryToken(.in, $0) }) : nil
    case "type": return type
    case "createTime": return days.map { Clause(terms: [QueryToken(.added, $0)]) }
    default: return nil
    }
  }

  private func membership(in terms: [QueryToken]) -> Clause? {
    switch method {
    case "intersection": Clause(terms: terms)
    case "union": Clause(terms: terms, needsAll: false)
    case "identity": Clause(terms: terms, needsAll: false).negated
    default: nil
    }
  }

  /// Salon has one format for the RAW files of all makes.
  private var type: Clause? {
    let name = values[0].lowercased()
    let format = PictureFormat.allCases.first { $0 != .raw && $0.fileExtensions.contains(name) }
    let term =
      name == "video" ? QueryToken(.kind, name) : format.map { QueryToken(.format, $0.rawValue) }
    guard let term, ["equal", "unequal"].contains(method) else { return nil }
    return Clause(terms: [QueryToken(term.field, term.value, isNegated: method == "unequal")])
  }

  private var days: String? {
    let days = values.compactMap {
      Double($0).flatMap { Int64(exactly: ($0 / 1000).rounded(.down)) }
    }
    .compactMap(Readable.day(seconds:))
    guard let first = days.first else { return nil }
    switch method {
    case "on": return first
    case "before": return ".." + first
    case "after": return first + ".."
    case "between": return days.count == 2 ? days.joined(separator: "..") : nil
    default: return nil
    }
  }
}
