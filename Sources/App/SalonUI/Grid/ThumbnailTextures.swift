import DragDrop
import GLibBridge
import GalleryModel
import GalleryStore
import GtkBridge
import Imaging
import Localization
import Observation
import PixelGeometry
import Posix
import Scheduling

/// The thumbnails in memory, each at the size at which it is drawn. A cell asks for its picture's
/// texture each time it is configured, so one that arrives late can never land in a recycled cell.
@MainActor @Observable
final class ThumbnailTextures: ChangeSubscriber {
  typealias Need = ThumbnailNeed

  private struct Entry {
    let need: Need
    let texture: Texture
    var lastUse: Int
  }

  /// Textures that no view wants are dropped beyond this, the longest unused first.
  private static let byteBudget: Int = 24 << 20

  let cache: ThumbnailCache
  private let location: LibraryLocation
  private let decoding: BlockingQueue = BlockingQueue(width: BlockingQueue.coreCount)
  /// Stands for the textures and failures in Observation. It changes only for what a view is
  /// showing, so that loading ahead redraws nothing.
  private var version: Int = 0
  /// The textures of each original, by its hash.
  @ObservationIgnored private var entries: [String: [Entry]] = [:]
  @ObservationIgnored private var failures: [String: String] = [:]
  @ObservationIgnored private var loads: [Need: Task<Void, Never>] = [:]
  /// For each view, the thumbnails that it wants. The first `shown` are for its cells on screen.
  @ObservationIgnored private var wanted: [ObjectIdentifier: (needs: [Need], shown: Int)] = [:]
  @ObservationIgnored private var byteCount: Int = 0
  /// Counts the calls of `want`, to tell which texture has been unused for longest.
  @ObservationIgnored private var clock: Int = 0

  init(cache: ThumbnailCache, location: LibraryLocation) {
    self.cache = cache
    self.location = location
  }

  /// Thumbnails that failed are tried again after any change, which may have repaired their originals.
  func apply(_ changes: ChangeSet) {
    guard !failures.isEmpty else { return }
    failures = [:]
    version += 1
  }

  /// The size asked for, or else the sharpest that is at hand.
  func texture(for need: Need) -> PosedTexture? {
    _ = version
    let exact = entries[need.original.sha256]?.first { $0.need == need }
    return exact.map { PosedTexture($0.texture, holding: need.crop, as: need.image) }
      ?? texture(of: need.image)
  }

  /// Until a new crop has its own thumbnail, it is cut from the whole picture's.
  func texture(of image: AdjustedImage) -> PosedTexture? {
    _ = version
    func sharpest(with crop: PixelArea?) -> Entry? {
      entries[image.original.sha256]?.filter { $0.need.crop == crop }.max {
        $0.need.size.width < $1.need.size.width
      }
    }
    let entry = sharpest(with: image.adjustments.crop) ?? sharpest(with: nil)
    return entry.map { PosedTexture($0.texture, holding: $0.need.crop, as: image) }
  }

  /// Why a thumbnail could not be made.
  func failure(of original: Original) -> String? { failures[original.sha256] }

  /// Says all that a view needs now, the most urgent first. What nobody needs any more stops loading.
  /// While sizes `areChanging`, as under a drag, one that is about right will do.
  func want(_ shown: [Need], next: [Need] = [], for view: AnyObject, areChanging: Bool = false) {
    let needs: [Need] = areChanging ? (shown + next).map { nearEnough(to: $0) ?? $0 } : shown + next
    let old: [Need] = wanted[ObjectIdentifier(view)]?.needs ?? []
    wanted[ObjectIdentifier(view)] = needs.isEmpty ? nil : (needs, shown.count)
    guard needs != old || needs.contains(where: isUnloaded) else { return }
    clock += 1
    for (position, need) in needs.enumerated() {
      if let index = index(of: need) { entries[need.original.sha256]?[index].lastUse = clock }
      if isUnloaded(need) { load(need, priority: position < shown.count ? .visible : .prefetch) }
    }
    for need in loads.keys where !isWanted(need) { loads.removeValue(forKey: need)?.cancel() }
    failures = failures.filter { sha256, _ in
      wanted.values.contains { $0.needs.contains { $0.original.sha256 == sha256 } }
    }
  }

  private func nearEnough(to need: Need) -> Need? {
    func isNear(_ other: Need) -> Bool {
      other.crop == need.crop
        && (need.size.width * 2 / 3...need.size.width * 3 / 2).contains(other.size.width)
    }
    return entries[need.original.sha256]?.map(\.need).last(where: isNear)
      ?? loads.keys.first { $0.original.sha256 == need.original.sha256 && isNear($0) }
  }

  private func index(of need: Need) -> Int? {
    entries[need.original.sha256]?.firstIndex { $0.need == need }
  }

  private func isUnloaded(_ need: Need) -> Bool {
    index(of: need) == nil && loads[need] == nil && failures[need.original.sha256] == nil
  }

  private func isWanted(_ need: Need) -> Bool { wanted.values.contains { $0.needs.contains(need) } }

  private func load(_ need: Need, priority: Priority) {
    // The task is detached, so that the main thread wakes only for the result.
    loads[need] = Task.detached {
      [cache, location, decoding] in
      let result: Result<Texture, any Error>
      do {
        result = .success(
          try await need.load(from: cache, in: location, on: decoding, priority: priority))
      } catch {
        result = .failure(error)
      }
      await self.finish(need, with: result)
    }
  }

  private func finish(_ need: Need, with result: Result<Texture, any Error>) {
    do {
      let texture: Texture = try result.get()
      dropTextures(outdatedBy: need.original)
      if index(of: need) == nil {
        entries[need.original.sha256, default: []].append(
          Entry(need: need, texture: texture, lastUse: clock))
        byteCount += texture.byteCount
        trim()
      }
    } catch {
      if !(error is CancellationError) { failures[need.original.sha256] = explain(error) }
    }
    if !Task.isCancelled { loads[need] = nil }
    if wanted.values.contains(where: { $0.needs[..<$0.shown].contains(need) }) { version += 1 }
  }

  /// Lets go of those that an earlier recipe made.
  private func dropTextures(outdatedBy original: Original) {
    func isOutdated(_ entry: Entry) -> Bool {
      entry.need.original.facts.recipe < original.facts.recipe
    }
    for entry in entries[original.sha256] ?? [] where isOutdated(entry) {
      byteCount -= entry.texture.byteCount
    }
    entries[original.sha256]?.removeAll(where: isOutdated)
  }

  private func trim() {
    guard byteCount > Self.byteBudget else { return }
    for entry in entries.values.joined().sorted(by: { $0.lastUse < $1.lastUse })
    where byteCount > Self.byteBudget * 7 / 8 && !isWanted(entry.need) {
      let rest: [Entry] = entries[entry.need.original.sha256, default: []].filter {
        $0.need != entry.need
      }
      entries[entry.need.original.sha256] = rest.isEmpty ? nil : rest
      byteCount -= entry.texture.byteCount
    }
  }
}
