import CLinux
import Dispatch
import Synchronization

/// glibc keeps what is freed, in a heap for each thread, so pictures that come and go on many threads
/// make the process several times as large as what it holds.
package enum Heap {
  private static let quietSeconds: Int = 2
  private static let lastRelease: Mutex<DispatchTime?> = Mutex(nil)

  /// Makes all threads use one heap, since glibc trims only its first heap to the end. Call it
  /// before any thread starts.
  package static func shareAmongThreads() {
    mallopt(SALON_MOST_HEAPS, 1)
  }

  /// Keeps freed memory for reuse, in a short-lived process that handles one picture after another
  /// and would otherwise have the kernel clear fresh pages for each.
  package static func keepFreedPages() {
    mallopt(SALON_LARGEST_HEAP_BLOCK, 16 << 20)
    mallopt(SALON_MOST_SPARE_BYTES, 32 << 20)
  }

  /// Says that a large block was freed. Once no more are, the free pages go back to the system.
  package static func noteRelease() {
    let isFirst: Bool = lastRelease.withLock { last in
      defer { last = .now() }
      return last == nil
    }
    if isFirst { trimWhenQuiet(after: .now()) }
  }

  private static func trimWhenQuiet(after moment: DispatchTime) {
    DispatchQueue.global().asyncAfter(deadline: moment + .seconds(quietSeconds)) {
      let later: DispatchTime? = lastRelease.withLock { last in
        if last ?? moment <= moment { last = nil }
        return last
      }
      if let later { trimWhenQuiet(after: later) } else { malloc_trim(0) }
    }
  }
}
