import Exchange
import GLibBridge
import Importing
import Localization

extension CollectionError: Explainable {
  package var explanation: String {
    switch self {
    case .tooLarge(let limit): ImportError.tooLarge(limit: limit).explanation
    case .tooManyItems(let limit): tr("It is over the limit of \(grouped(limit)) items at a time.")
    case .notASource(let line, let text):
      tr("Line \(line): “\(text)” is no address and no path.")
    case .malformedXML(let line, let message):
      tr("Line \(line): The XML is not well formed (\(message)).")
    case .tooComplexXML(let line):
      tr("Line \(line): The XML has more attributes or nested elements than any catalog.")
    case .fileWithoutURI(let line): tr("Line \(line): The file has no “uri” that is an address.")
    case .malformedJSON(let line, let column, let message):
      tr("Line \(line), column \(column): The JSON is not well formed (\(message)).")
    case .rowWithoutSource(let row, let text):
      tr("Row \(row) names no address or file: “\(text)”.")
    case .rowWithWrongStars(let row, let text):
      tr("Row \(row) gives “\(text)” stars, which is no whole number from 0 to 5.")
    case .commentInJSON(let line):
      tr("Line \(line) has a comment, which JSON does not allow.")
    case .malformedLargeJSON: tr("The JSON is not well formed.")
    case .tooDenseJSON: tr("The JSON has far more values for its size than any collection.")
    case .missingKey(let name, let place): Self.locating(tr("“\(name)” is missing."), at: place)
    case .wrongValue(let place): Self.locating(tr("The value is of the wrong kind."), at: place)
    case .outOfRange(let place):
      Self.locating(tr("The value does not fit the rest of the document."), at: place)
    case .wrongAdjustments(let picture):
      tr("Picture \(picture) has a turn that is no multiple of 90 degrees, or an impossible crop.")
    case .wrongMarks(let picture):
      tr("Picture \(picture) must have 0 to 5 stars, and the flag “pick”, “reject” or none.")
    case .notANumber(let text, let place):
      Self.locating(tr("“\(text)” is not a number like 1.5."), at: place)
    case .tooManyLists(let count):
      tr("It has \(count) lists, but there can be only two: the galleries and the deleted ones.")
    // libarchive says so of a ZIP file that lacks its end.
    case .damagedArchive("Unrecognized archive format"): tr("The archive is damaged or incomplete.")
    case .damagedArchive(let message): tr("The archive is damaged or incomplete (\(message)).")
    case .notADocument: tr("It is a ZIP archive, but no Salon document.")
    case .newerDocument(let version):
      tr("It was written by a newer Salon (document format \(version)); update Salon to open it.")
    case .expandsTooMuch(let factor):
      tr("It expands to more than the limit of \(factor) times its size.")
    case .entryTooLarge(let name, let limit):
      tr("The entry \(name) is over the limit of \(Readable.limit(bytes: limit)).")
    case .missingEntry(let picture, let name):
      tr("Picture \(picture): \(name) is missing from the archive.")
    case .wrongHash(let picture, let name):
      tr("Picture \(picture): \(name) does not have the hash that the document states.")
    case .noSource(let picture): tr("Picture \(picture): It has no file and no web address.")
    case .notAPicture(let picture, let reason): tr("Picture \(picture): \(reason.explanation)")
    }
  }

  /// Puts the place in front of a sentence, as "At “images”, entry 2: …".
  private static func locating(_ sentence: String, at place: [Step]) -> String {
    let steps = place.map { step in
      switch step {
      case .key(let name): tr("“\(name)”")
      case .entry(let number): tr("entry \(number)")
      }
    }
    return steps.isEmpty ? sentence : tr("At \(steps.joined(separator: ", ")): \(sentence)")
  }
}
