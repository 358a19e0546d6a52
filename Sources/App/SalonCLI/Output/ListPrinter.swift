import Posix
import Texts

/// Prints a list a part at a time: as a JSON array with one record to a line, or as numbered rows.
struct ListPrinter {
  private let isJSON: Bool
  private let numberWidth: Int
  private var unprinted: [UInt8] = []
  private var hasRecords: Bool = false

  /// The rows' numbers are aligned to the right, as wide as `largestNumber`.
  init(isJSON: Bool, largestNumber: Int) {
    self.isJSON = isJSON
    numberWidth = String(largestNumber).count
  }

  /// Only the form that is printed is worked out.
  mutating func add(
    number: Int, text: @autoclosure () -> String, record: @autoclosure () -> JSONValue.Fields
  ) {
    if isJSON {
      unprinted += (hasRecords ? ",\n  " : "[\n  ").utf8
      JSONValue.object(record()).write(to: &unprinted)
      hasRecords = true
    } else {
      let digits = String(number)
      unprinted += repeatElement(UInt8(ascii: " "), count: numberWidth - digits.count)
      unprinted += "\(digits)  \(text().withoutControlCharacters)\n".utf8
    }
  }

  mutating func flush() {
    Console.print(bytes: unprinted)
    unprinted.removeAll(keepingCapacity: true)
  }

  mutating func finish() {
    if isJSON { unprinted += (hasRecords ? "\n]\n" : "[]\n").utf8 }
    flush()
  }
}
