import GalleryModel

/// How an export is made. The defaults are those of `salon export`, and the raw values are its options'.
/// The window stores settings as JSON, so no field may be renamed, and a new one must be optional.
package struct ExportSettings: Codable, Equatable, Sendable {
  package enum Codec: String, CaseIterable, Codable, Sendable {
    case jpeg, png, webp

    var format: PictureFormat { PictureFormat(rawValue: rawValue) }
  }

  /// Where the tags, stars and flags go.
  package enum Labels: String, Codable, Sendable {
    case withheld
    /// In the table alone.
    case listed
    /// With the title, in each file as XMP too.
    case embedded
  }

  package enum Paper: String, CaseIterable, Codable, Sendable {
    case a4, letter, a3, a5, square
  }

  package enum Layout: String, CaseIterable, Codable, Sendable {
    case sheet, single, book
  }

  /// The outline of a mood board.
  package enum Shape: String, CaseIterable, Codable, Sendable {
    /// Whatever the rows come to.
    case free
    case wide, landscape, square, portrait
  }

  package static let sizes: ClosedRange<Int> = 1...PictureFacts.longestJPEG
  /// A board is drawn in memory, which takes 400 MB at this size.
  package static let boardSizes: ClosedRange<Int> = 200...10_000
  package static let qualities: ClosedRange<Int> = 1...100
  package static let columnCounts: ClosedRange<Int> = 2...12
  package static let spacings: ClosedRange<Int> = 0...500
  package static let usualQuality: Int = 85
  package static let usualNames: String = "{n} {title}"

  package var format: ExportFormat

  // MARK: The pictures

  /// The longer side in pixels: of each picture at most, or of a mood board.
  package var size: Int?
  /// Nil chooses one to suit each picture.
  package var codec: Codec?
  package var quality: Int?
  package var watermark: String = ""
  /// Whether pictures go as they are turned, flipped and cropped.
  package var keepsAdjustments: Bool = true

  // MARK: What is said about them

  package var labels: Labels = .listed
  package var keepsNotes: Bool = true
  package var keepsLocations: Bool = true
  /// Whether what a file says of itself stays.
  package var keepsMetadata: Bool = true
  package var hasCaptions: Bool = false
  package var hasNumbers: Bool = false
  package var hasCredits: Bool = false

  // MARK: A folder

  /// A `TitlePattern`.
  package var names: String = usualNames
  /// Whether sections and nested galleries become folders.
  package var hasFolders: Bool = false
  package var hasTable: Bool = true

  // MARK: A PDF

  package var paper: Paper = .a4
  package var isLandscape: Bool = false
  package var layout: Layout = .sheet
  /// About how many pictures a row of a contact sheet has. Nil chooses it to suit them.
  package var columns: Int?
  package var hasCover: Bool = false
  /// Without margins, a picture that has a page to itself fills it, and has no text.
  package var hasMargins: Bool = true

  // MARK: A mood board

  package var hasTitle: Bool = false
  /// As `0xRRGGBB`.
  package var background: UInt32 = 0xFFFFFF
  /// In pixels. Nil follows the pictures' size.
  package var spacing: Int?
  package var shape: Shape = .free

  package init(_ format: ExportFormat) {
    self.format = format
  }

  /// Whether a folder has anywhere to put notes.
  package var hasPlaceForNotes: Bool { hasTable || labels == .embedded }

  /// Whether a folder gets new files in place of the originals.
  package var converts: Bool {
    size != nil || codec != nil || !watermark.allSatisfy(\.isWhitespace)
  }
}
