import Dispatch
import GalleryStore
import Glibc
import Localization
import Posix
import SalonCLI
import SalonUI

if let status = BackupHelper.runIfAsked() { exit(status) }

Translation.start(catalogs: Installation.shared("locale").description)

switch Invocation(arguments: CommandLine.argumentBytes) {
case .window(let location, let model, let request):
  exit(SalonApplication.run(library: location, model: model, request))
case .command(let run):
  // In the C locale libarchive gives no name for an entry that is not ASCII.
  setlocale(LC_CTYPE, "C.UTF-8")
  Task { exit(await run()) }
  dispatchMain()
}
