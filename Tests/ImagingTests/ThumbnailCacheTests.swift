import DecoderProtocol
import Foundation
import GalleryModel
import Posix
import TestSupport
import Testing

@testable import Imaging
@testable import Scheduling

struct ThumbnailCacheTests {
  let scratch: Scratch
  let picture: FilePath
  /// The size of the picture's thumbnail.
  let thumbnailBytes: Int

  init() async throws {
    scratch = try Scratch()
    picture = try scratch.write("a.png", Pictures.png(0x336699))
    thumbnailBytes = try await Shown.pool.decode(
      picture, .roughThumbnail(size: ThumbnailCache.usualSize, hasAlpha: nil), priority: .batch
    ).bytes.count
  }

  /// Each call stands for a new process that opens the same directory.
  func cache(holding count: Int = 1000) -> ThumbnailCache {
    ThumbnailCache(
      directory: scratch["cache"], decoders: Shown.pool, byteLimit: count * thumbnailBytes + 9)
  }

  @discardableResult
  func add(_ number: Int, to cache: ThumbnailCache) async throws -> Original {
    try await cache.examine(
      picture, sha256: "\(number % 3)a\(number)", byteCount: 1, priority: .batch
    ).original
  }

  /// Adds thumbnails that were last used on consecutive days, long ago.
  func fill(_ cache: ThumbnailCache, count: Int) async throws -> [Original] {
    var originals: [Original] = []
    for number in 0..<count {
      let original = try await add(number, to: cache)
      let time = timeval(tv_sec: 86400 * (number + 1), tv_usec: 0)
      try #require(utimes(cache.path(of: original).description, [time, time]) == 0)
      originals.append(original)
    }
    return originals
  }

  func cachedIndices(of originals: [Original]) -> [Int] {
    originals.indices.filter { FileSystem.exists(cache().path(of: originals[$0])) }
  }

  @Test func aDeletedThumbnailIsMadeAgain() async throws {
    let cache = cache()
    let original = try await add(0, to: cache)
    let first = try cache.read(AdjustedImage(original))
    try FileSystem.remove(scratch["cache"])
    let second = try await cache.make(
      of: AdjustedImage(original), in: picture, size: ThumbnailCache.usualSize, priority: .visible)
    #expect(second == first)
    #expect(FileSystem.exists(cache.path(of: original)) && original.facts.averageColor == 0x336699)
  }

  @Test func aShortRunThatPassesTheLimitTrimsTheLeastRecentlyUsed() async throws {
    var originals = try await fill(cache(holding: 10), count: 10)
    let stranger = try scratch.write("cache/0a/notes.txt", [1])
    #expect(cachedIndices(of: originals).count == 10)
    _ = try cache().read(AdjustedImage(originals[1]))
    originals.append(try await add(10, to: cache(holding: 10)))
    #expect(cachedIndices(of: originals) == [1, 5, 6, 7, 8, 9, 10])
    #expect(FileSystem.exists(stranger))
  }

  @Test func aThumbnailForTheScreenTrimsInTheBackground() async throws {
    let originals = try await fill(cache(holding: 10), count: 10)
    _ = try await cache(holding: 10).make(
      of: AdjustedImage(originals[9]), in: picture, size: 512, priority: .visible)
    try await eventually("the trim") { cachedIndices(of: originals) == [4, 5, 6, 7, 8, 9] }
  }

  @Test func aWriteBelowTheLimitDoesNotListTheCache() async throws {
    try await add(0, to: cache(holding: 10))
    // A listing would find the cache far over its limit.
    let uncounted = try scratch.write("cache/ff/ff-256-1.jpg", repeatElement(0, count: 1 << 20))
    try await add(1, to: cache(holding: 10))
    #expect(FileSystem.exists(uncounted))
  }

  /// A cache of an earlier version has no total.
  @Test(arguments: [
    nil, [], [UInt8](repeating: 0xFF, count: 8), [UInt8](repeating: 0x7F, count: 8),
  ])
  func aCacheWithoutASoundTotalIsMeasured(total: [UInt8]?) async throws {
    let originals = try await fill(cache(), count: 12)
    try FileSystem.remove(scratch["cache/total-bytes"])
    if let total { try scratch.write("cache/total-bytes", total) }
    try await add(12, to: cache(holding: 10))
    #expect(cachedIndices(of: originals) == [6, 7, 8, 9, 10, 11])
  }

  @Test func removedThumbnailsDoNotCountTowardsTheLimit() async throws {
    let cache = cache(holding: 10)
    let originals = try await fill(cache, count: 10)
    try cache.removeThumbnails(of: [originals[3].sha256, originals[4].sha256])
    try await add(10, to: cache)
    #expect(cachedIndices(of: originals) == [0, 1, 2, 5, 6, 7, 8, 9])
  }

  @Test func aMissingAncestorIsNeverCreated() async throws {
    let cache = ThumbnailCache(
      directory: scratch["library/cache/thumbnails"], inside: scratch["library"],
      decoders: Shown.pool)
    let original = try await add(0, to: cache)
    #expect(throws: SystemError.self) {
      try FileSystem.makeDirectories(scratch["library/cache"], inside: scratch["library"])
    }
    #expect(!FileSystem.exists(scratch["library"]))
    try FileSystem.makeDirectories(scratch["library"])
    try await add(0, to: cache)
    #expect(FileSystem.exists(cache.path(of: original)))
  }

  @Test func aVisibleThumbnailOvertakesPrefetches() async throws {
    let original = try await add(0, to: cache())
    let pool = DecoderPool(executable: Project.program("salon-decoder"), width: 1)
    let cache = ThumbnailCache(directory: scratch["cache"], decoders: pool)
    // Opening a pipe blocks the pool's only thread until the test opens the other end.
    let pipes = [scratch["first"], scratch["second"]]
    for pipe in pipes { try #require(mkfifo(pipe.description, 0o600) == 0) }
    func unblock() async throws {
      try await eventually("a blocked decode") {
        pipes.contains { pipe in
          let descriptor = open(pipe.description, O_WRONLY | O_NONBLOCK | O_CLOEXEC)
          return descriptor >= 0 && close(descriptor) == 0
        }
      }
    }
    let prefetches = pipes.map { pipe in
      Task {
        try await cache.make(of: AdjustedImage(original), in: pipe, size: 1024, priority: .prefetch)
      }
    }
    try await eventually("a waiting prefetch") { pool.queue.limiter.waitingCount == 1 }
    let visible = Task {
      try await cache.make(of: AdjustedImage(original), in: picture, size: 512, priority: .visible)
    }
    try await eventually("both waiting") { pool.queue.limiter.waitingCount == 2 }
    try await unblock()
    try await eventually("the thumbnail") { FileSystem.exists(cache.path(of: original, size: 512)) }
    _ = try await visible.value
    try await unblock()
    for prefetch in prefetches {
      await #expect(throws: DecodeError.empty) { try await prefetch.value }
    }
  }
}
