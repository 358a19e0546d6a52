import Foundation
import Localization
import Posix
import Testing

@testable import Importing

/// Libraries hold these texts, so a line may be added here but never changed.
struct ErrorCodeTests {
  static let downloads: [(DownloadError, String)] = [
    (.invalidURL(mayHaveLogin: true), #"{"invalidURL":{"mayHaveLogin":true}}"#),
    (.hostNotFound(host: "h"), #"{"hostNotFound":{"host":"h"}}"#),
    (.connectionRefused(host: "h"), #"{"connectionRefused":{"host":"h"}}"#),
    (.untrustedCertificate(host: "h"), #"{"untrustedCertificate":{"host":"h"}}"#),
    (.connectionBroke, #"{"connectionBroke":{}}"#),
    (.idleTimeout(seconds: 1), #"{"idleTimeout":{"seconds":1}}"#),
    (.totalTimeout(seconds: 1), #"{"totalTimeout":{"seconds":1}}"#),
    (.status(code: 404, phrase: "p"), #"{"status":{"code":404,"phrase":"p"}}"#),
    (
      .retryTooLate(code: 503, phrase: "p", seconds: 1),
      #"{"retryTooLate":{"code":503,"phrase":"p","seconds":1}}"#
    ),
    (.tooManyRedirects(limit: 1), #"{"tooManyRedirects":{"limit":1}}"#),
    (.redirectOffWeb(target: "t"), #"{"redirectOffWeb":{"target":"t"}}"#),
    (.insecureRedirect, #"{"insecureRedirect":{}}"#),
    (.pageWithoutPicture, #"{"pageWithoutPicture":{}}"#),
    (.pageTooLong(limit: 1), #"{"pageTooLong":{"limit":1}}"#),
    (
      .pagePicture(url: "u", reason: .noSource),
      #"{"pagePicture":{"reason":{"noSource":{}},"url":"u"}}"#
    ),
    (.other(message: "m"), #"{"other":{"message":"m"}}"#),
  ]
  static let files: [(SourceFileError, String)] = [
    (.missing, #"{"missing":{}}"#), (.notRegular, #"{"notRegular":{}}"#),
    (.permissionDenied, #"{"permissionDenied":{}}"#), (.nameTooLong, #"{"nameTooLong":{}}"#),
    (.notMounted, #"{"notMounted":{}}"#), (.unsupportedLocation, #"{"unsupportedLocation":{}}"#),
    (.changed, #"{"changed":{}}"#), (.other(message: "m"), #"{"other":{"message":"m"}}"#),
  ]
  static let others: [(ImportError, String)] = [
    (.decode(reason: .notAPicture), #"{"decode":{"reason":{"notAPicture":{}}}}"#),
    (
      .system(reason: SystemError(.write, "f", code: 28)),
      #"{"system":{"reason":{"code":28,"operation":"write","subject":"f"}}}"#
    ),
    (.tooLarge(limit: 1), #"{"tooLarge":{"limit":1}}"#), (.noSource, #"{"noSource":{}}"#),
    (.other(message: "m"), #"{"other":{"message":"m"}}"#),
  ]
  static let codes: [(ImportError, String)] =
    others + downloads.map { (ImportError($0), #"{"download":{"reason":\#($1)}}"#) }
    + files.map { (ImportError($0), #"{"file":{"reason":\#($1)}}"#) }

  @Test(arguments: codes)
  func eachCodeKeepsItsJSONAndHasASentence(code: ImportError, json: String) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    #expect(String(decoding: try encoder.encode(code), as: UTF8.self) == json)
    #expect(try JSONDecoder().decode(ImportError.self, from: Data(json.utf8)) == code)
    if case .decode = code { return }
    #expect(explain(code).first?.isUppercase == true && explain(code).last == ".")
  }

  @Test func anyErrorIsWrapped() {
    struct Foreign: Error, CustomStringConvertible {
      let description = "it broke"
    }
    #expect(ImportError(Foreign()) == .other(message: "It broke."))
    #expect(ImportError(FileChanged()) == .file(reason: .changed))
    let failure = ImportFailure(label: "/a.png", error: SourceFileError.missing)
    #expect(ImportError(failure) == .file(reason: .missing))
    #expect(explain(failure) == "/a.png: There is no such file.")
  }

  @Test func aSizeLimitIsStatedInItsOwnUnit() {
    #expect(explain(ImportError.tooLarge(limit: 1 << 30)).contains(/1\.0\sGiB/))
  }
}
