import Boards
import DragDrop
import Texts

/// Everything that decides what an export writes.
package struct ExportOrder: Sendable {
  package var contents: ExportContents
  package var settings: ExportSettings
  package var front: FrontMatter
  /// Set when the PDF is for a printer.
  package var printing: PrintSetup?

  package init(
    _ contents: ExportContents, settings: ExportSettings, front: FrontMatter = FrontMatter()
  ) {
    self.contents = contents
    self.settings = settings
    self.front = front
  }

  /// The chosen one, or else JPEG for photographs and PNG for drawings.
  package var boardCodec: ExportSettings.Codec {
    settings.codec ?? (contents.isPhotographic ? .jpeg : .png)
  }

  /// Nil unless the board is what is drawn.
  var board: BoardScene? { settings.format.canShowBoard ? contents.board : nil }

  var title: String {
    (front.title.allSatisfy(\.isWhitespace) ? contents.name : front.title).asCaption
  }

  /// The author and the date, as far as they are given.
  var byline: String {
    [front.author, front.date].map(\.trimmed).filter { !$0.isEmpty }.joined(separator: " · ")
      .asCaption
  }
}

/// The words at the head of a PDF, a web page or a mood board. The window stores them as JSON.
package struct FrontMatter: Codable, Equatable, Sendable {
  /// The gallery's name stands in for a blank one.
  package var title: String = ""
  package var author: String = ""
  /// A cover has the current month in place of a blank one.
  package var date: String = ""
  /// A line break starts a new paragraph.
  package var introduction: String = ""

  package init() {}

  var paragraphs: [String] {
    introduction.split(whereSeparator: \.isNewline).map { $0.withoutControlCharacters.trimmed }
      .filter { !$0.isEmpty }
  }
}

/// What the print dialog decides.
package struct PrintSetup: Sendable {
  /// In points.
  let paper: Rect
  /// The pages to print, counted from 0. None means all.
  let ranges: [ClosedRange<Int>]

  package init(paper: Rect, ranges: [ClosedRange<Int>]) {
    self.paper = paper
    self.ranges = ranges
  }
}
