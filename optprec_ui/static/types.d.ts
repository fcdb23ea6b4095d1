// The types that many modules name. They are global, so that no module has to import them.
type Pair = [number, number];
type Content = Node | string;
type Film = import("./session/contract").Film;
type Kept = import("./session/contract").Kept;
type Restore = import("./session/contract").Restore;
type PlotContent = import("./session/contract").PlotContent;
type Mailbox = import("./session/mailbox.js").Mailbox;
type Player = import("./views/explorer/player.js").Player;
type ViewArguments = ConstructorParameters<typeof import("./views/view.js").View>;
