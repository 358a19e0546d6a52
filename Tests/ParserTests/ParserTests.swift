import ParserChecks
import TestSupport
import Testing

struct ParserTests {
  @Test(arguments: Parser.allCases)
  func aParserKeepsItsPropertiesUnderDamage(parser: Parser) throws {
    let seeds = try parser.seeds()
    var random = Seeded(16)
    for seed in seeds { try parser.check(seed) }
    for _ in 0..<400 {
      // Most damage goes to the start, where the structure is.
      let seed = random.pick(seeds)
      let cut = random.pick([64, 300, seed.count])
      let damaged = random.mutate(Array(seed.prefix(cut))) + seed.dropFirst(cut)
      #expect(throws: Never.self, "\(damaged.prefix(400))") { try parser.check(damaged) }
    }
  }
}
