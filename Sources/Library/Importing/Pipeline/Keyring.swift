import Synchronization
import Texts

/// Holds the addresses that came with a password, in memory only, so that a plan which was saved
/// without it can still be loaded until Salon quits.
final class Keyring: Sendable {
  private let addresses: Mutex<[String: String]> = Mutex([:])

  func remember(_ plans: some Sequence<ImportPlan>) {
    for candidate in plans.lazy.flatMap(\.candidates) {
      switch candidate {
      case .file(let address), .download(let address), .guess(let address), .likely(let address):
        let bare: String = address.withoutPasswords
        if bare != address { addresses.withLock { $0[bare] = address } }
      case .bytes, .spooled: break
      }
    }
  }

  func unlock(_ candidate: Candidate) -> Candidate {
    candidate.mappingURL { bare in addresses.withLock { $0[bare] } ?? bare }
  }
}
