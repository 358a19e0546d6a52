import Dispatch
import Glibc
import SalonCLI
import SalonUI
import SystemSupport

let arguments: [[UInt8]] = (1..<Int(CommandLine.argc)).compactMap { index in
  CommandLine.unsafeArgv[index].map { FilePath(cString: $0).bytes }
}

switch Invocation(arguments: arguments) {
case .window(let location, let gallery, let plans):
  exit(SalonApplication.run(library: location, gallery: gallery, plans: plans))
case .command(let run):
  Task { exit(await run()) }
  dispatchMain()
}
