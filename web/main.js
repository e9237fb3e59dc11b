// Joins the parts of the page to the player. The game itself is all on the other side of the transport.

import { Backups } from './backups.js';
import { Board } from './board.js';
import { ChallengeSetter } from './challenge-setter.js';
import { Challenges } from './challenges.js';
import { Comparison } from './comparison.js';
import { Controls } from './controls.js';
import { PANELS, prepareDialogs } from './dialogs.js';
import { byId, setText } from './dom.js';
import { guardAgainstDoubleClicks } from './double-clicks.js';
import { Downloads } from './downloads.js';
import { Drawings } from './drawings.js';
import { Files } from './files.js';
import { FirstVisit } from './first-visit.js';
import { Gallery } from './gallery.js';
import { prepareHelp } from './help.js';
import { addIcons } from './icons.js';
import { Identity } from './identity.js';
import { Keeper } from './keeper.js';
import { Keys } from './keys.js';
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
import { showTeaching } from './teaching.js';
import { TimeBar } from './time-bar.js';
import { connect } from './transport.js';

/** @import { Envelope } from "./messages.js" */
/** @import { Transmit } from "./transport.js" */
/** @import { Catalogue, Command, Frame, Reply, Request, Status } from "./wire.js" */

/**
 * @typedef {object} Part One job of the page. It has only the hooks that it needs.
 * @property {(catalogue: Catalogue) => unknown} [welcome] A new player has announced itself.
 * @property {(reply: Reply, payload: Uint8Array<ArrayBuffer>) => unknown} [hear] The player has sent any other reply.
 * @property {(status: Status) => void} [note] A frame has come, which may never be drawn.
 * @property {(frame: Frame, payload: Uint8Array, catalogue: Catalogue) => void} [show] A frame is being drawn.
 * @property {(command: Command) => boolean} [takeOver] Says whether it has dealt with a command in the player's place.
 * @property {(request: Request, movesView: boolean) => void} [noteDeed] The user's request has just been sent.
 * @property {(request: Request) => void} [noteMove] The same, if the pointer has only moved.
 */

/** @type {Command[]} */
const VIEW_COMMANDS = ['zoomIn', 'zoomOut', 'left', 'right', 'up', 'down', 'fit', 'keepFitting'];

/** @type {Catalogue | undefined} Set while a player is there. */
let catalogue;
/** @type {Frame | undefined} */
let latest;
/** @type {(() => void) | undefined} Shows the latest frame again, as if it had stopped there. */
let showHalted;
let undrawn = 0;

addIcons();
prepareDialogs();
prepareMenu();
prepareHelp();
guardAgainstDoubleClicks();

const requests = new Requests();
/** This channel is for what the user asks for, and the next for what the page does by itself. */
const user = requests.channel(noteDeed);
const background = requests.channel(() => {});

const canvas = byId('board', HTMLCanvasElement);
const board = new Board(canvas, sendViewport);
const preferences = new Preferences(background.send);
const drawings = new Drawings(background.send);
const keeper = new Keeper(background, drawings);
const links = new Links(background.ask, keeper);
const backups = new Backups(background, keeper, drawings);
const myBoards = new MyBoards(user.ask, drawings, keeper, backups);

/** @type {Part[]} A new player hears from these in order: the screen, the preferences, the stored board, any link. */
const parts = [
  { welcome: sendViewport, show: (frame, payload) => board.draw(frame, payload) },
  preferences,
  drawings,
  keeper.autosave,
  keeper,
  links,
  backups,
  NOTICES,
  PANELS,
  { show: showReadouts },
  { show: showTeaching },
  new TimeBar(byId('time-bar'), user.ask),
  new TimeBar(byId('large-time-bar'), user.ask),
  new Controls(user, obey),
  new Keys(obey),
  new Settings(user.ask, preferences),
  new States(user.send),
  new Gallery(user.ask),
  new Lessons(user),
  new Challenges(user),
  new ChallengeSetter(user.ask),
  new Identity(user.send),
  new Comparison(user.send),
  new SoupSearch(user.ask, background.ask),
  new Questions(),
  new Files(user.ask, obey, myBoards),
  new Downloads(user.send),
  new Sharing(user.ask),
  new FirstVisit(keeper),
];

listenToPointer(canvas, user.send);
keeper.load(links.takeParked()).then(() => connect({ onConnect, onMessage, onClose }));

function sendViewport() {
  background.send({ type: 'viewport', ...board.viewport });
}

/** @param {Request} request */
function noteDeed(request) {
  if (request.type === 'pointer' && request.phase !== 'down' && request.phase !== 'up') {
    return parts.forEach((part) => part.noteMove?.(request));
  }
  const movesView =
    request.type === 'command'
      ? VIEW_COMMANDS.includes(request.command)
      : ['pan', 'zoom'].includes(request.type) ||
        (request.type === 'pointer' && latest?.status.tool === 'pan' && !latest.held);
  for (const part of parts) part.noteDeed?.(request, movesView);
}

/** @param {Command} command */
function obey(command) {
  if (!parts.some((part) => part.takeOver?.(command))) user.send({ type: 'command', command });
}

/**
 * @param {Envelope} reply
 * @param {Uint8Array<ArrayBuffer>} payload
 */
function onMessage(reply, payload) {
  if (reply.type === 'frame') return receiveFrame(reply, payload);
  requests.hear(reply, payload);
  for (const part of parts) part.hear?.(reply, payload);
}

/** @type {(offered: Catalogue, transmit: Transmit) => void} */
function onConnect(offered, transmit) {
  requests.open(transmit);
  [catalogue, latest] = [offered, undefined];
  showConnection('');
  for (const part of parts) part.welcome?.(offered);
  background.send({ type: 'frame' });
}

/**
 * One frame is in flight at a time. The player holds the next until something changes, so a paused page is idle.
 * @param {Frame} frame
 * @param {Uint8Array} payload
 */
function receiveFrame(frame, payload) {
  latest = frame;
  for (const part of parts) part.note?.(frame.status);
  // The player makes the next frame while this one waits to be drawn, but gets no further ahead than that.
  const hasAsked = undrawn++ === 0;
  if (hasAsked) background.send({ type: 'frame' });
  requestAnimationFrame(() => {
    undrawn--;
    if (!catalogue || frame !== latest) return;
    if (!hasAsked) background.send({ type: 'frame' });
    const offered = catalogue;
    const show = (/** @type {Frame} */ shown) => parts.forEach((part) => part.show?.(shown, payload, offered));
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

/** @param {string} trouble */
function showConnection(trouble) {
  setText(byId('connection'), trouble);
  byId('connection').hidden = !trouble;
  document.body.classList.toggle('offline', Boolean(trouble));
}
