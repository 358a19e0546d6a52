import GalleryModel
import TestSupport
import Testing

struct QueryTests {
  static let meanings: [(String, Query.Condition)] = [
    ("sea", .words("sea")), ("\"low tide\"", .words("low tide")),
    ("“low tide”", .words("low tide")),
    ("\"low tide", .words("low tide")), ("\"a \"\"b\"\"\"", .words("a \"b\"")),
    ("https://example.org/a", .words("https://example.org/a")), ("#", .words("#")),
    ("-", .words("-")), ("#sea", .tag("sea")), ("＃海", .tag("海")), ("TAG:Sea", .tag("Sea")),
    ("tag:\"street food\"", .tag("street food")), ("#\"street food\"", .tag("street food")),
    ("stars:3", .stars(3...5)), ("stars:=3", .stars(3...3)), ("stars:=0", .stars(0...0)),
    ("Flag:Pick", .flag(.pick)), ("flag:none", .flag(.unflagged)),
    ("in:\"Comic/Old Props\"", .gallery("Comic/Old Props")), ("format:JPG", .format(.jpeg)),
    ("shape:square", .shape(.square)), ("site:Example.org", .site("example.org")),
    ("\u{3000}sea\u{A0}\r\n", .words("sea")),
  ]

  @Test(arguments: meanings)
  func aTermHasItsMeaning(text: String, condition: Query.Condition) {
    let query = Query(text)
    #expect(query.terms.map(\.condition) == [condition] && query.problems.isEmpty)
    #expect(query.terms.map(\.isNegated) == [false])
  }

  @Test func aDashNegatesOneTerm() {
    #expect(Query("-#a b -\"c d\" e-f").terms.map(\.isNegated) == [true, false, true, false])
  }

  @Test(arguments: [
    "stars:6", "stars:+3", "stars:many", "stars:", "flag:maybe", "-shape:round", "format:doc",
    "kind:song", "taken:24", "taken:2023-02-29", "added:2026..2025", "added:..", "tag:",
  ])
  func aWrongTermIsNamedAndTheOthersStay(term: String) {
    let query = Query("sea \(term) #sky")
    #expect(query.problems.map(\.term) == [term] && query.terms.map(\.text) == ["sea", "#sky"])
  }

  @Test func aQueryMayHaveTheLimitsTermsAndNoMore() {
    let longest = String(repeating: "a ", count: Limits.termsInQuery)
    #expect(Query(longest).terms.count == Limits.termsInQuery)
    #expect(Query(longest + "a").problems.map(\.reason) == [.tooManyTerms])
  }

  @Test(
    arguments: [
      ("2024", 20_240_101, 20_241_231), ("2024-02", 20_240_201, 20_240_229),
      ("2026-03..2026-6", 20_260_301, 20_260_630), ("2020-05-17..", 20_200_517, nil),
      ("..1900-02", nil, 19_000_228),
    ] as [(String, Int?, Int?)])
  func aDateCoversItsWholePeriod(text: String, first: Int?, last: Int?) throws {
    let range = try #require(DayRange(text))
    #expect(range.first?.number == first && range.last?.number == last)
  }

  @Test func anyValueIsSpelledSoThatItReadsBack() {
    var random = Seeded(1)
    let pieces = ["a", " ", "\"", "“", "”", "-", "#", ":", "tag:", "/", "\\", "海"]
    for _ in 0..<2000 {
      let value = (0...random.below(5)).map { _ in random.pick(pieces) }.joined()
      let token = QueryToken(random.pick([nil, .tag, .in]), value, isNegated: random.below(2) == 0)
      #expect(QueryToken.all(in: token.text + " x") == [token, QueryToken(nil, "x")])
    }
  }

  @Test(arguments: [("{n} {name}", "{name}"), ("{n", "{n"), ("{}", "{}")])
  func aTitlePatternNamesItsWrongField(pattern: String, field: String) {
    #expect(
      #expect(throws: TitlePattern.UnknownField.self) { try TitlePattern(pattern) }?.text == field)
  }

  @Test(arguments: ["\u{301}a b", "a b\u{600}", "a\"\u{301}"])
  func anAccentBesideAQuoteDoesNotHideIt(name: String) {
    #expect(
      QueryToken.all(in: QueryToken(.tag, name).text + " x") == [
        QueryToken(.tag, name), QueryToken(nil, "x"),
      ])
  }
}
