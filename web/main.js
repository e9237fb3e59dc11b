// Joins the parts of the page to the player. The game itself is all on the other side of the transport.

import { Board } from './board.js';
import { Challenges } from './challenges.js';
import { copy } from './clipboard.js';
import { Comparison } from './comparison.js';
import { Controls } from './controls.js';
import { closeAfter, openDialog, prepareDialogs, showDialog } from './dialogs.js';
import { byId, setText } from './dom.js';
import { Downloads, download } from './downloads.js';
import { Drawings } from './drawings.js';
import { listenForFiles } from './files.js';
import { Gallery } from './gallery.js';
import { prepareHelp } from './help.js';
import { addIcons } from './icons.js';
import { Identity } from './identity.js';
import { Keeper } from './keeper.js';
import { Keys } from './keys.js';
import { offerLessons } from './lessons.js';
import { Links } from './links.js';
import { prepareMenu } from './menu.js';
import { MyBoards } from './my-boards.js';
import { dismissErrors, dismissNews, notify, tellOfBoard } from './notices.js';
import { listenToPointer } from './pointer.js';
import { Preferences } from './preferences.js';
import { Questions } from './questions.js';
import { showReadouts } from './readouts.js';
import { Requests } from './requests.js';
import { Settings } from './settings.js';
import { offerFile, prepareSharing } from './sharing.js';
import { SoupSearch } from './soup-search.js';
import { States } from './states.js';
import { showTeaching } from './teaching.js';
import { connect } from './transport.js';

/** @import { Transport } from "./transport.js" */
/** @import { Catalogue, Command, Frame, Reply, Request } from "./wire.js" */

/** @type {Partial<Record<Command, string>>} */
const PANELS = { showPatterns: 'gallery', showGoTo: 'go-to', showSettings: 'settings', showHelp: 'help' };
/** @type {Command[]} */
const VIEW_COMMANDS = ['zoomIn', 'zoomOut', 'left', 'right', 'up', 'down', 'fit', 'keepFitting'];
/** Requests that are no sign that the user has moved on from an error. */
const BACKGROUND = ['frame', 'save', 'confirm', 'viewport', 'look', 'pauseSearch', 'restoreSearch'];

/** @type {Transport | undefined} */
let transport;
/** @type {Catalogue | undefined} Set while a player is there. */
let catalogue;
/** @type {Frame | undefined} */
let latest;
/** @type {(() => void) | undefined} Shows the latest frame again, as if it had stopped there. */
let showHalted;

const canvas = byId('board', HTMLCanvasElement);
addIcons();
prepareDialogs();
prepareMenu();
prepareHelp();
const board = new Board(canvas, sendViewport);
const preferences = new Preferences(send);
const requests = new Requests(send);
const { ask } = requests;
const drawings = new Drawings(send);
const keeper = new Keeper(ask, drawings);
const challenges = new Challenges(ask);
const links = new Links(ask, keeper, challenges);
const controls = new Controls(send, ask, obey);
const settings = new Settings(send, preferences);
const states = new States(send);
const gallery = new Gallery(ask);
const downloads = new Downloads(send);
const questions = new Questions();
const keys = new Keys(obey);
const identity = new Identity(send);
const comparison = new Comparison(send);
const soupSearch = new SoupSearch(ask);
prepareSharing(ask);
new MyBoards(ask, drawings, keeper);
listenToPointer(canvas, send);
listenForFiles(ask, obey, () => catalogue?.largestMessage ?? Infinity);
keeper.load(links.takeParked()).then(() => (transport = connect({ onMessage, onClose })));

/**
 * Says whether there is a player.
 * @param {Request | ArrayBuffer} request A file's bytes follow an `upload` request.
 */
function send(request) {
  if (!catalogue) return false;
  if (!(request instanceof ArrayBuffer)) {
    const isDeed = request.type === 'pointer' ? request.phase === 'down' : !BACKGROUND.includes(request.type);
    if (isDeed && latest) dismissErrors();
    if (movesView(request)) keeper.viewMoved();
    else if (isDeed && latest && request.type !== 'drawing') dismissNews();
  }
  transport?.(request);
  return true;
}

function sendViewport() {
  send({ type: 'viewport', ...board.viewport });
}

/** @param {Request} request */
function movesView(request) {
  if (request.type === 'command') return VIEW_COMMANDS.includes(request.command);
  if (request.type === 'pointer') return request.phase === 'up' && latest?.status.tool === 'pan';
  return request.type === 'pan' || request.type === 'zoom';
}

/** @param {Command} command */
function obey(command) {
  const panel = PANELS[command];
  if (panel) showDialog(panel);
  else if (command === 'copy' || command === 'cut') copyCells(command);
  else send({ type: 'command', command });
}

/** @param {"copy" | "cut"} command */
async function copyCells(command) {
  const answer = ask({ type: 'command', command }, 'copied');
  const text = answer.then((copied) => copied && new TextDecoder().decode(copied.payload));
  if (await copy(text, 'pattern')) notify('Copied.');
}

/** @param {number} place */
function tryOut(place) {
  closeAfter(ask({ type: 'lesson', place }));
  challenges.show(undefined);
  // Turning it on afresh puts away a tool that draws.
  if (latest?.status.teaching) obey('teach');
  obey('teach');
}

/**
 * @param {Reply} reply
 * @param {Uint8Array<ArrayBuffer>} payload
 */
function onMessage(reply, payload) {
  requests.hear(reply, payload);
  switch (reply.type) {
    case 'catalogue':
      return welcome(reply);
    case 'frame':
      return receiveFrame(reply, payload);
    case 'notice':
      if (!reply.isError) return tellOfBoard(reply.text);
      settings.revert();
      keeper.noteError();
      return notify(reply.text, true);
    case 'identified':
      return identity.show(reply);
    case 'verdict':
      return challenges.showVerdict(reply);
    case 'comparison':
      if (!openDialog()) showDialog('compare');
      return comparison.showResult(reply);
    case 'census':
      return soupSearch.show(reply, payload);
    case 'file':
      return download(reply.name, new Blob([payload], { type: reply.mediaType }));
    case 'tooLargeToLink':
      return offerFile(() => ask({ type: 'export', format: reply.format, scope: 'board' }));
    case 'drawing':
      return drawings.store(reply, new TextDecoder().decode(payload));
    case 'question':
      return questions.ask(reply);
    case 'undoable':
      return questions.offerWayBack(reply);
  }
}

/** @param {Catalogue} offered */
function welcome(offered) {
  [catalogue, latest] = [offered, undefined];
  showConnection('');
  sendViewport();
  preferences.introduce(offered);
  keeper.introduce(offered.launch);
  challenges.offer(offered.challenges);
  links.introduce();
  send({ type: 'frame' });
  keys.offer(offered.commands);
  settings.offer(offered);
  keepAnswers([]);
  gallery.offer(offered.patterns);
  offerLessons(offered.lessons, tryOut);
  downloads.offer(offered);
  soupSearch.offer(offered);
}

let undrawn = 0;

/**
 * One frame is in flight at a time. The player holds the next until something changes, so a paused page is idle.
 * @param {Frame} frame
 * @param {Uint8Array} payload
 */
function receiveFrame(frame, payload) {
  // What the first frame makes it send is no deed of the user's, so it goes before there is a latest one.
  preferences.note(frame.status);
  latest = frame;
  drawings.note(frame.status);
  keeper.note(frame.status);
  questions.note(frame.status);
  links.note(frame.status);
  challenges.note(frame.status);
  soupSearch.note(frame.status);
  keepAnswers(frame.status.answers);
  // The player makes the next frame while this one waits to be drawn, but gets no further ahead than that.
  const hasAsked = undrawn++ === 0;
  if (hasAsked) send({ type: 'frame' });
  requestAnimationFrame(() => {
    undrawn--;
    if (!catalogue || frame !== latest) return;
    if (!hasAsked) send({ type: 'frame' });
    board.draw(frame, payload);
    const offered = catalogue;
    show(frame, payload, offered);
    const halted = { running: false, rate: null, task: null, picture: null };
    showHalted = () => show({ ...frame, status: { ...frame.status, ...halted } }, payload, offered);
  });
}

/**
 * @param {Frame} frame
 * @param {Uint8Array} payload
 * @param {Catalogue} offered
 */
function show(frame, payload, offered) {
  showReadouts(frame, offered);
  showTeaching(frame, payload);
  controls.show(frame);
  states.show(frame.status);
  downloads.show(frame);
  settings.show(frame.status);
  comparison.show(frame.status);
}

/** @param {number[]} standing Those that are still true of the board. */
function keepAnswers(standing) {
  for (const part of [identity, comparison, challenges]) part.keepAnswers(standing);
}

/** @param {string} reason */
function onClose(reason) {
  // The banner goes as soon as the connection mends, which may be too soon to read why it broke.
  if (catalogue && reason) notify(reason, true);
  catalogue = undefined;
  requests.giveUp();
  showHalted?.();
  showConnection(`${reason || 'The connection to gol is lost.'} Trying again…`);
}

/** @param {string} trouble */
function showConnection(trouble) {
  setText(byId('connection'), trouble);
  byId('connection').hidden = !trouble;
  document.body.classList.toggle('offline', Boolean(trouble));
}
