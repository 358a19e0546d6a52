import Analysis
import GalleryModel
import Observation

/// The palette of the picture in Details. It asks for one only when it is read.
@MainActor
@Observable
package final class PaletteReader {
  /// The last picture's stay until the next one's are known, so that nothing blinks.
  private var colors: [UInt32] = []
  private let analysis: Analysis
  @ObservationIgnored private var subject: AdjustedImage?
  @ObservationIgnored private var task: Task<Void, Never>?

  init(analysis: Analysis) {
    self.analysis = analysis
  }

  /// As `0xRRGGBB`, the most frequent first.
  package func colors(of image: AdjustedImage) -> [UInt32] {
    guard image != subject else { return colors }
    subject = image
    task?.cancel()
    task = Task {
      // A picture that cannot be read says why on its cell, and has no palette.
      let palette = try? await analysis.palette(of: image)
      if !Task.isCancelled { colors = palette?.swatches.map(\.color) ?? [] }
    }
    return colors
  }
}
