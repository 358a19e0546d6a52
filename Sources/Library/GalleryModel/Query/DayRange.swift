/// A day of the calendar, in no time zone.
package struct Day: Comparable, Hashable, Sendable {
  package let year: Int
  package let month: Int
  package let day: Int

  package init(year: Int, month: Int, day: Int) {
    self.year = year
    self.month = month
    self.day = day
  }

  /// The day as `20240517`.
  package var number: Int { (year * 100 + month) * 100 + day }

  package static func < (left: Day, right: Day) -> Bool { left.number < right.number }
}

/// A year, a month or a day, as `2024`, `2024-05` or `2024-05-17`, or two of them with `..` between.
/// Either end may be left out.
package struct DayRange: Hashable, Sendable {
  package let first: Day?
  package let last: Day?

  package init?(_ text: String) {
    let ends = text.split(separator: "..", omittingEmptySubsequences: false)
    let periods = ends.map(Self.period)
    let areValid = zip(ends, periods).allSatisfy { $0.isEmpty || $1 != nil }
    guard ends.count <= 2, areValid, periods.contains(where: { $0 != nil }) else { return nil }
    first = periods[0]?.lowerBound
    last = periods[ends.count - 1]?.upperBound
    if let first, let last, last < first { return nil }
  }

  private static func period(_ text: Substring) -> ClosedRange<Day>? {
    let parts = text.split(separator: "-", omittingEmptySubsequences: false)
    let numbers = parts.compactMap { $0.allSatisfy(\.isNumber) ? Int($0) : nil }
    guard numbers.count == parts.count, numbers.count <= 3, parts[0].count == 4, numbers[0] > 0
    else { return nil }
    let year = numbers[0]
    let month = numbers.dropFirst().first
    let day = numbers.dropFirst(2).first
    guard (1...12).contains(month ?? 1) else { return nil }
    let lastDay = length(ofMonth: month ?? 12, in: year)
    guard (1...lastDay).contains(day ?? 1) else { return nil }
    let first = Day(year: year, month: month ?? 1, day: day ?? 1)
    return first...Day(year: year, month: month ?? 12, day: day ?? lastDay)
  }

  private static func length(ofMonth month: Int, in year: Int) -> Int {
    guard month == 2 else { return [4, 6, 9, 11].contains(month) ? 30 : 31 }
    let isLeap = year.isMultiple(of: 400) || (year.isMultiple(of: 4) && !year.isMultiple(of: 100))
    return isLeap ? 29 : 28
  }
}
