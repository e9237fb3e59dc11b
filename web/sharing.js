// Hands a board to somebody else: as a link, as code for a web page, or failing those as a file.

import { copy, showToCopy } from './clipboard.js';
import { byId, focusBoard, hasOnlyTouch, onClick } from './dom.js';
import { notify, notifyWithButton } from './notices.js';
import { IS_STATIC } from './transport.js';

/** @import { Ask } from "./requests.js" */
/** @import { Reply, Status } from "./wire.js" */

/** The notice for a copied link that is meant for somebody else. */
export const LINK_COPIED = IS_STATIC ? 'Link copied.' : 'Link copied. It opens only on this computer.';

/** @param {string} fragment */
export const addressOf = (fragment) => new URL(`#${fragment}`, location.href).href;

/**
 * Gives a link to the phone's share sheet, or else to the clipboard. Call this function within the user's gesture.
 * @param {Promise<string | undefined>} link
 * @returns {Promise<boolean>} Whether the link was copied.
 */
export async function shareLink(link) {
  if (!hasOnlyTouch() || !navigator.share) return copy(link, 'link');
  const url = await link;
  try {
    if (url) await navigator.share({ url, title: document.title });
    return false;
  } catch (error) {
    const wasDeclined = error instanceof DOMException && error.name === 'AbortError';
    return !wasDeclined && copy(link, 'link');
  }
}

/** The part of the page behind the buttons "Share" and "Hand in". */
export class Sharing {
  #ask;
  /** @type {Extract<Reply, { type: "tooLargeToLink" }> | undefined} The refusal that the offer of a file is for. */
  #refusal;

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
    for (const id of ['share', 'hand-in']) onClick(id, () => this.#share());
    onClick('copy-snippet', async () => {
      if (await copy(Promise.resolve(byId('to-copy-text', HTMLTextAreaElement).value), 'code')) notify('Copied.');
    });
    onClick('take-file', () => {
      if (this.#refusal) ask({ type: 'export', format: this.#refusal.format, scope: 'board' });
    });
    for (const id of ['take-file', 'decline-file']) {
      onClick(id, () => {
        this.#offerFile(undefined);
        focusBoard();
      });
    }
  }

  /** @param {Reply} reply */
  onReply(reply) {
    if (reply.type === 'tooLargeToLink') this.#offerFile(reply);
  }

  /** @param {Status} status */
  onStatus({ answers }) {
    if (this.#refusal && !answers.includes(this.#refusal.answer)) this.#offerFile(undefined);
  }

  async #share() {
    this.#offerFile(undefined);
    const asking = this.#ask({ type: 'share' }, 'link');
    const wasCopied = await shareLink(asking.then((link) => link && addressOf(link.reply.fragment)));
    const link = await asking;
    if (link?.reply.isAnswer) {
      if (wasCopied) notify(`${LINK_COPIED} Send it to your teacher, who will see your answer.`);
    } else if (IS_STATIC && link) {
      const news = wasCopied ? 'Link copied.' : 'This board can also go in a blog.';
      notifyWithButton(news, 'Embed in a page', () => showSnippet(new TextDecoder().decode(link.payload)));
    } else if (wasCopied) {
      notify('Link copied.');
    }
  }

  /**
   * Offers a file in place of the link that the player refused. Without a refusal, the offer is withdrawn.
   * @param {Extract<Reply, { type: "tooLargeToLink" }> | undefined} refusal
   */
  #offerFile(refusal) {
    [this.#refusal, byId('too-large').hidden] = [refusal, !refusal];
    if (refusal) byId('take-file').focus();
  }
}

/** @param {string} file */
function showSnippet(file) {
  const text = file.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const script = `<script src="${new URL('gol-viewer.js', location.href)}" defer></script>`;
  const note = 'Paste this into any web page. Readers can play the board there, and open it here.';
  showToCopy('Embed this board', note, `${script}\n<gol-viewer autoplay>\n${text}</gol-viewer>`, true);
}
