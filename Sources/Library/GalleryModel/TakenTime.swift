/// When a picture was taken, as exactly as its file tells it.
package struct TakenTime: Equatable, Sendable {
  /// The year, month, day, hour, minute and second on the camera's clock. A date may stop after any
  /// of the first three.
  package let fields: [Int]
  /// The digits after the second's decimal point.
  package private(set) var fraction: String = ""
  /// Minutes east of UTC.
  package private(set) var offset: Int?

  /// Reads ISO 8601, or EXIF's `2024:05:17 09:30:00`. Nil if the calendar has no such moment, as with
  /// the zeros or blanks of a camera without a clock.
  package init?(_ text: String) {
    var rest = Substring(text.prefix(64))
    var numbers: [Int] = []
    for (length, separators) in [(4, ""), (2, ":-/."), (2, ":-/."), (2, "T "), (2, ":"), (2, ":")] {
      let start = separators.isEmpty ? rest : rest.dropFirst()
      let digits = start.prefix(while: \.isDigit)
      guard separators.isEmpty || rest.first.map(separators.contains) == true,
        digits.count == length, let number = Int(digits)
      else { break }
      numbers.append(number)
      rest = start.dropFirst(length)
    }
    if numbers.count == 5 { numbers.append(0) }
    guard numbers.count >= 3 || rest.isEmpty, Self.isInCalendar(numbers) else { return nil }
    fields = numbers
    if rest.first == "." {
      setFraction(String(rest.dropFirst().prefix(while: \.isDigit)))
      rest = rest.dropFirst().drop(while: \.isDigit)
    }
    setZone(String(rest))
  }

  /// The time in UTC. Nil outside the years 1970 to 9999.
  package init?(secondsSince1970 seconds: Int) {
    guard (0..<253_402_300_800).contains(seconds) else { return nil }
    var days = seconds / 86_400
    var (year, month) = (1970, 1)
    while days >= Self.length(ofMonth: month, in: year) {
      days -= Self.length(ofMonth: month, in: year)
      (year, month) = month == 12 ? (year + 1, 1) : (year, month + 1)
    }
    fields = [year, month, days + 1, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60]
    offset = 0
  }

  package var hasTime: Bool { fields.count == 6 }

  /// ISO 8601, such as `2024-05-17` or `2024-05-17T09:30:00.25+02:00`.
  package var text: String {
    let digits = fields.enumerated().map { Self.padded($1, to: $0 == 0 ? 4 : 2) }
    let date = digits.prefix(3).joined(separator: "-")
    guard hasTime else { return date }
    let time = digits.suffix(3).joined(separator: ":")
    let decimals = fraction.isEmpty ? "" : "." + fraction
    return "\(date)T\(time)\(decimals)\(zone ?? "")"
  }

  /// The offset as `+02:00`.
  package var zone: String? {
    guard let offset else { return nil }
    let (hours, minutes) = abs(offset).quotientAndRemainder(dividingBy: 60)
    return "\(offset < 0 ? "-" : "+")\(Self.padded(hours, to: 2)):\(Self.padded(minutes, to: 2))"
  }

  /// All six fields, with the start of the year, month or day for those that are missing.
  package var wholeFields: [Int] { fields + [0, 1, 1, 0, 0, 0].dropFirst(fields.count) }

  /// Seconds since 1970, if the camera's clock showed UTC.
  package var clockSeconds: Int {
    let whole = wholeFields
    // Years are counted from March, so that a leap day comes last.
    let year = whole[1] > 2 ? whole[0] : whole[0] - 1
    let dayOfYear: Int = (153 * ((whole[1] + 9) % 12) + 2) / 5 + whole[2] - 1
    let leapDays: Int = year / 4 - year / 100 + year / 400
    let days: Int = 365 * year + leapDays + dayOfYear - 719_468
    return days * 86_400 + whole[3] * 3600 + whole[4] * 60 + whole[5]
  }

  /// Anything but digits is passed over.
  package mutating func setFraction(_ digits: String) {
    if hasTime, digits.allSatisfy(\.isDigit) { fraction = String(digits.prefix(9)) }
  }

  /// Takes `Z`, `+02:00` or `+0200`, and passes over anything else.
  package mutating func setZone(_ text: String) {
    if text == "Z" { return setOffset(minutes: 0) }
    let digits = text.dropFirst().filter { $0 != ":" }
    guard let sign = ["+": 1, "-": -1][text.prefix(1)], digits.count == 4,
      digits.allSatisfy(\.isDigit), let number = Int(digits), number % 100 < 60
    else { return }
    setOffset(minutes: sign * (number / 100 * 60 + number % 100))
  }

  /// An offset that no place has is passed over.
  package mutating func setOffset(minutes: Int) {
    if hasTime, abs(minutes) <= 14 * 60 { offset = minutes }
  }

  /// This time, with what it lacks taken from another statement of the same moment.
  package func completed(by other: TakenTime) -> TakenTime {
    guard other.fields.starts(with: fields) else { return self }
    guard hasTime else { return other }
    var completed = self
    if fraction.isEmpty { completed.fraction = other.fraction }
    completed.offset = offset ?? other.offset
    return completed
  }

  private static func isInCalendar(_ fields: [Int]) -> Bool {
    guard [1, 2, 3, 6].contains(fields.count) else { return false }
    let month = fields.dropFirst().first ?? 1
    guard (1...12).contains(month) else { return false }
    let days = 1...length(ofMonth: month, in: fields[0])
    let ranges: [ClosedRange<Int>] = [1...9999, 1...12, days, 0...23, 0...59, 0...59]
    return zip(ranges, fields).allSatisfy { $0.contains($1) }
  }

  private static func length(ofMonth month: Int, in year: Int) -> Int {
    let isLeap = year.isMultiple(of: 400) || (year.isMultiple(of: 4) && !year.isMultiple(of: 100))
    return [31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1]
  }

  private static func padded(_ number: Int, to length: Int) -> String {
    String(repeating: "0", count: max(length - String(number).count, 0)) + String(number)
  }
}

extension Character {
  fileprivate var isDigit: Bool { isASCII && isNumber }
}
