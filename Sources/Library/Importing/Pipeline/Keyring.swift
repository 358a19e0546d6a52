import Synchronization

/// Holds the URLs that came with a login, in memory only, so that a plan which was saved without it
/// can still be loaded until Salon quits.
final class Keyring: Sendable {
  /// The URLs that have a login, by their form without it.
  private let urls: Mutex<[String: String]> = Mutex([:])

  func remember(_ plans: [ImportPlan]) {
    for url in plans.flatMap(\.candidates).compactMap(\.url) {
      let bare = url.withoutLogin
      if bare != url { urls.withLock { $0[bare] = url } }
    }
  }

  func restoringLogin(of candidate: Candidate) -> Candidate {
    candidate.mappingURL { bare in urls.withLock { $0[bare] } ?? bare }
  }
}
