import DecoderProtocol

/// Why a document or another application's collection was not read. Lines, columns and picture
/// numbers count from 1, and limits on sizes are in bytes.
package enum CollectionError: Error, Equatable, Sendable {
  /// One step on the way to a value in a JSON text.
  package enum Step: Equatable, Sendable {
    case key(name: String)
    case entry(number: Int)
  }

  case tooLarge(limit: Int)
  case tooManyItems(limit: Int)

  case notASource(line: Int, text: String)
  case rowWithoutSource(row: Int, text: String)
  case rowWithWrongStars(row: Int, text: String)

  /// `message` is libxml2's.
  case malformedXML(line: Int, message: String)
  case tooComplexXML(line: Int)
  case fileWithoutURI(line: Int)

  /// `message` is Jansson's.
  case malformedJSON(line: Int, column: Int, message: String)
  case commentInJSON(line: Int)
  /// JSON that is malformed, and too large to find the place in.
  case malformedLargeJSON
  /// JSON with far more values for its size than any real collection.
  case tooDenseJSON
  case missingKey(name: String, place: [Step])
  case wrongValue(place: [Step])
  /// A value that does not fit the rest of a document, such as an index past the last picture.
  case outOfRange(place: [Step])
  case notANumber(text: String, place: [Step])
  case tooManyLists(count: Int)

  /// `message` is libarchive's.
  case damagedArchive(message: String)
  case notADocument
  case newerDocument(version: String)
  case expandsTooMuch(factor: Int)
  case entryTooLarge(name: String, limit: Int)
  case missingEntry(picture: Int, name: String)
  case wrongHash(picture: Int, name: String)
  case noSource(picture: Int)
  case wrongMarks(picture: Int)
  case wrongAdjustments(picture: Int)
  case notAPicture(picture: Int, reason: DecodeError)
}
