// Joins the parts of the page to the player. The game itself is all on the other side of the transport.

import { Backups } from './backups.js';
import { BoardCanvas } from './board.js';
import { ChallengeSetter } from './challenge-setter.js';
import { Challenges } from './challenges.js';
import { Chooser } from './chooser.js';
import { ComparisonPanel } from './comparison.js';
import { Controls } from './controls.js';
import { PANELS, prepareDialogs } from './dialogs.js';
import { Discover } from './discover.js';
import { byId, setText } from './dom.js';
import { guardAgainstDoubleClicks } from './double-clicks.js';
import { Downloads } from './downloads.js';
import { Drawings } from './drawings.js';
import { Files } from './files.js';
import { FirstVisit } from './first-visit.js';
import { Gallery } from './gallery.js';
import { prepareHelp } from './help.js';
import { addIcons } from './icons.js';
import { IdentifyCard } from './identify-card.js';
import { Keys } from './keys.js';
import { LabelEditor } from './label-editor.js';
import { Lessons } from './lessons.js';
import { Links } from './links.js';
import { prepareMenu } from './menu.js';
import { MyBoards } from './my-boards.js';
import { NOTICES, notify } from './notices.js';
import { listenToPointer } from './pointer.js';
import { Preferences } from './preferences.js';
import { Questions } from './questions.js';
import { showReadouts } from './readouts.js';
import { Requests } from './requests.js';
import { Settings } from './settings.js';
import { Sharing } from './sharing.js';
import { SoupSearch } from './soup-search.js';
import { States } from './states.js';
import { TabBoardStore } from './tab-board-store.js';
import { showTeaching } from './teaching.js';
import { TimeBar } from './time-bar.js';
import { connect } from './transport.js';

/** @import { ReplyWithId } from "./messages.js" */
/** @import { Transmit } from "./transport.js" */
/** @import { Catalogue, Command, Frame, Reply, Request, Status } from "./wire.js" */

/**
 * @typedef {object} Part One job of the page. It has only the hooks that it needs.
 * @property {(catalogue: Catalogue) => unknown} [onConnect] A new player has announced itself.
 * @property {(reply: Reply, payload: Uint8Array<ArrayBuffer>) => unknown} [onReply] A reply has come, but not a frame.
 * @property {(status: Status) => void} [onStatus] A frame has come, which may never be drawn.
 * @property {(frame: Frame, payload: Uint8Array, catalogue: Catalogue) => void} [onDraw] A frame is being drawn.
 * @property {(command: Command) => boolean} [handleCommand] Returns true to keep a command from the player.
 * @property {(request: Request, movesView: boolean) => void} [onUserAction] The user's request has just been sent.
 * @property {(request: Request) => void} [onPointerMove] The user's pointer has moved, which is not an action.
 */

/** @type {Command[]} The commands that only move the view. */
const VIEW_COMMANDS = ['zoomIn', 'zoomOut', 'left', 'right', 'up', 'down', 'fit', 'keepFitting'];

/** @type {Catalogue | undefined} The player's catalogue, while there is a player. */
let catalogue;
/** @type {Frame | undefined} The last frame that the player has sent. */
let latestFrame;
/** @type {(() => void) | undefined} Shows the latest frame again, as if it had stopped there. */
let showHalted;
/** The number of frames that wait to be drawn. */
let undrawnFrames = 0;

addIcons();
prepareDialogs();
prepareMenu();
prepareHelp();
guardAgainstDoubleClicks();

const requests = new Requests();
/** The channel for what the user asks for. */
const user = requests.channel(announceRequest);
/** The channel for what the page does by itself. */
const background = requests.channel(() => {});

const canvas = byId('board', HTMLCanvasElement);
const board = new BoardCanvas(canvas, sendViewport);
const preferences = new Preferences(background.send);
const drawings = new Drawings(background.send);
const tabBoard = new TabBoardStore(background, drawings);
const links = new Links(background.ask, tabBoard);
const backups = new Backups(background, tabBoard, drawings);
const myBoards = new MyBoards(user.ask, drawings, tabBoard, backups);

/**
 * The parts of the page. A new player hears from them in order: the screen, the preferences, the stored board, any
 * link.
 * @type {Part[]}
 */
const parts = [
  { onConnect: sendViewport, onDraw: (frame, payload) => board.draw(frame, payload) },
  preferences,
  drawings,
  tabBoard.autosave,
  tabBoard,
  links,
  backups,
  NOTICES,
  PANELS,
  { onDraw: showReadouts },
  { onDraw: showTeaching },
  new TimeBar(byId('time-bar'), user.ask),
  new TimeBar(byId('large-time-bar'), user.ask),
  new Controls(user, runCommand),
  new Keys(runCommand),
  new Settings(user.ask, preferences),
  new States(user.send),
  new Gallery(user.ask),
  new Lessons(user),
  new Challenges(user),
  new ChallengeSetter(user.ask),
  new IdentifyCard(user.send),
  new ComparisonPanel(user.send),
  new Discover(user.ask),
  new SoupSearch(user.ask, background.ask),
  new Questions(),
  new Chooser(user.ask),
  new LabelEditor(user.ask),
  new Files(user.ask, runCommand, myBoards),
  new Downloads(user.send),
  new Sharing(user.ask),
  new FirstVisit(tabBoard),
];

listenToPointer(canvas, user.send);
tabBoard.load(links.takeEntryBoardId()).then(() => connect({ onConnect, onMessage, onClose }));

function sendViewport() {
  background.send({ type: 'viewport', ...board.viewport });
}

/**
 * Tells each part about a request that the user has made.
 * @param {Request} request
 */
function announceRequest(request) {
  if (request.type === 'pointer' && request.phase !== 'down' && request.phase !== 'up') {
    return parts.forEach((part) => part.onPointerMove?.(request));
  }
  const movesView =
    request.type === 'command'
      ? VIEW_COMMANDS.includes(request.command)
      : ['pan', 'zoom'].includes(request.type) ||
        (request.type === 'pointer' && latestFrame?.status.tool === 'pan' && !latestFrame.held);
  for (const part of parts) part.onUserAction?.(request, movesView);
}

/** @param {Command} command */
function runCommand(command) {
  if (!parts.some((part) => part.handleCommand?.(command))) user.send({ type: 'command', command });
}

/**
 * @param {ReplyWithId} reply
 * @param {Uint8Array<ArrayBuffer>} payload
 */
function onMessage(reply, payload) {
  if (reply.type === 'frame') return receiveFrame(reply, payload);
  requests.onReply(reply, payload);
  for (const part of parts) part.onReply?.(reply, payload);
}

/** @type {(current: Catalogue, transmit: Transmit) => void} */
function onConnect(current, transmit) {
  requests.open(transmit);
  [catalogue, latestFrame] = [current, undefined];
  showConnection('');
  for (const part of parts) part.onConnect?.(current);
  background.send({ type: 'frame' });
}

/**
 * Draws a frame at the browser's next repaint, and asks for another. One frame is in flight at a time. The player
 * holds the next until something changes, so a paused page is idle.
 * @param {Frame} frame
 * @param {Uint8Array} payload
 */
function receiveFrame(frame, payload) {
  latestFrame = frame;
  for (const part of parts) part.onStatus?.(frame.status);
  // The player makes the next frame while this one waits to be drawn, but gets no further ahead than that.
  const hasAsked = undrawnFrames++ === 0;
  if (hasAsked) background.send({ type: 'frame' });
  requestAnimationFrame(() => {
    undrawnFrames--;
    if (!catalogue || frame !== latestFrame) return;
    if (!hasAsked) background.send({ type: 'frame' });
    const current = catalogue;
    const show = (/** @type {Frame} */ shown) => parts.forEach((part) => part.onDraw?.(shown, payload, current));
    show(frame);
    const halted = { running: false, rate: null, task: null, picture: null };
    showHalted = () => show({ ...frame, status: { ...frame.status, ...halted } });
  });
}

/** @param {string} reason */
function onClose(reason) {
  // The banner goes as soon as the connection mends, which may be too soon to read why it broke.
  if (catalogue && reason) notify(reason, true);
  catalogue = undefined;
  requests.close();
  showHalted?.();
  showConnection(`${reason || 'The connection to gol is lost.'} Trying again…`);
}

/** @param {string} message */
function showConnection(message) {
  setText(byId('connection'), message);
  byId('connection').hidden = !message;
  document.body.classList.toggle('offline', Boolean(message));
}
