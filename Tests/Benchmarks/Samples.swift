/// The times of many runs of one thing.
struct Samples {
  private var milliseconds: [Double] = []

  mutating func time(_ work: () throws -> Void) rethrows {
    add(try ContinuousClock().measure(work))
  }

  mutating func add(_ time: Duration) { milliseconds.append(time / .milliseconds(1)) }

  func percentile(_ share: Double) -> Double {
    milliseconds.sorted()[Int(Double(milliseconds.count - 1) * share)]
  }

  /// A row of a Markdown table: the median, the 99th percentile, and its share of a budget.
  func row(_ name: String, budget: Double) -> String {
    let median = percentile(0.5)
    let worst = percentile(0.99)
    return
      "| \(name) | \(Self.round(median)) ms | \(Self.round(worst)) ms | \(Self.round(worst / budget)) |"
  }

  static func header(_ subject: String, budget: Double) -> String {
    "\n| \(subject) | Median | 99th percentile | Share of \(Int(budget)) ms |\n|---|---|---|---|"
  }

  private static func round(_ value: Double) -> Double { (value * 1000).rounded() / 1000 }
}
