import DecoderProtocol
import GalleryFeatures
import GalleryModel
import GalleryStore
import GtkBridge
import Imaging
import Localization
import Observation
import PixelGeometry
import Posix
import Scheduling

/// The parts of zoomed pictures that are seen, at their full resolution. They are cut into tiles,
/// because GTK's cairo renderer converts the whole of a texture each time that it draws any of it.
@MainActor @Observable
final class SharpTextures {
  struct Subject: Hashable {
    let picture: PictureID
    let page: Int
  }

  struct Need {
    let subject: Subject
    let image: AdjustedImage
    let seen: PixelArea
    /// 1 is 100%.
    let zoom: Double
  }

  struct Mosaic {
    let part: SharpPart
    /// The size that it was decoded at, in which its tiles' areas are measured.
    let size: PixelSize
    let tiles: [(area: PixelArea, texture: Texture)]
  }

  /// The pixels of all parts together, which take 64 MB.
  private static let budget: Int = 16_000_000
  private nonisolated static let tileSide: Int = 512

  private(set) var mosaics: [Subject: Mosaic] = [:]

  private let location: LibraryLocation
  private let decoders: DecoderPool
  /// A load that has failed stays here, so that it is not tried at every frame.
  @ObservationIgnored private var loads: [Subject: (part: SharpPart, task: Task<Void, Never>)] = [:]

  init(location: LibraryLocation, decoders: DecoderPool) {
    self.location = location
    self.decoders = decoders
  }

  /// A part that no longer serves is still shown until the next is there.
  func want(_ needs: [Need]) {
    let subjects = Set(needs.map(\.subject))
    for subject in loads.keys where !subjects.contains(subject) {
      loads.removeValue(forKey: subject)?.task.cancel()
    }
    for subject in mosaics.keys where !subjects.contains(subject) { mosaics[subject] = nil }
    for need in needs where loads[need.subject]?.part.serves(need.seen, zoom: need.zoom) != true {
      loads.removeValue(forKey: need.subject)?.task.cancel()
      guard mosaics[need.subject]?.part.serves(need.seen, zoom: need.zoom) != true else { continue }
      let whole = need.image.adjustments.area(of: need.image.original.facts.size)
      let part = SharpPart(
        around: need.seen, in: whole, zoom: need.zoom, budget: Self.budget / needs.count)
      loads[need.subject] = (part, Task { await load(part, for: need) })
    }
  }

  private func load(_ part: SharpPart, for need: Need) async {
    do {
      let frames = try await decoders.frames(
        .page(need.subject.page), of: location.path(of: need.image.original),
        as: AdjustedImage(need.image.original, adjustments: Adjustments(crop: part.area)),
        width: part.size.width, height: part.size.height, pixels: .max, priority: .visible)
      let tiles = try await BlockingQueue.files.run { _ in Self.tiles(of: frames) }
      try Task.checkCancellation()
      mosaics[need.subject] = Mosaic(
        part: part, size: PixelSize(width: frames.width, height: frames.height), tiles: tiles)
    } catch is CancellationError {
      return
    } catch {
      Console.warn(tr("A picture is not shown at its full resolution."), because: error)
    }
  }

  private nonisolated static func tiles(of frames: Frames) -> [(area: PixelArea, texture: Texture)]
  {
    let size = PixelSize(width: frames.width, height: frames.height)
    return stride(from: 0, to: size.height, by: tileSide).flatMap { y in
      stride(from: 0, to: size.width, by: tileSide).map { x in
        let area = PixelArea(x: x, y: y, width: tileSide, height: tileSide).clipped(to: size)
        var rgba: [UInt8] = []
        rgba.reserveCapacity(4 * area.width * area.height)
        for row in area.y..<area.maxY {
          rgba += frames.rgba[4 * (row * size.width + x)..<4 * (row * size.width + area.maxX)]
        }
        return (area, Texture(rgba: rgba[...], width: area.width, height: area.height))
      }
    }
  }
}
