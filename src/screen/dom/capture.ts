import { onSameLine, type Box } from '../../core/geometry.js';
import { isControl } from '../kinds.js';
import { type CapturedNode, type Joint, sizeOf } from '../tree.js';
import { markCovered, type Layer, hideUnderGenerated } from './cover.js';
import { childrenOf, focusedElement, refOf } from './elements.js';
import { skippingFor, type Focus, type Skipping } from './focus.js';
import { CONTROLS, describe, faceOf } from './markup.js';
import { describeShape } from './shapes.js';
import {
  FAINTEST,
  alphaOf,
  enter,
  hidesWhatIsUnder,
  inkShows,
  reachOf,
  reaches,
  surroundingsOf,
  type Surroundings,
} from './sight.js';

const SKIPPED = /^(head|script|style|template|noscript|title|desc|defs|link|meta)$/;
const SEALED = /^(select|textarea|input|canvas|iframe|video|audio)$/;
const JOINTS: Joint[] = ['', ' ', '\t', '\n'];
const MOST_HIDDEN_CONTROLS = 30;
/** Pixels between two texts from which they read as separate. */
const GAP = 3.5;

const PALE = 0.58;
const TALLEST_PAINTED = 80;

function paintOf(element: Element, style: CSSStyleDeclaration): string | undefined {
  if (element instanceof SVGGeometryElement || element instanceof SVGUseElement)
    return style.fill === 'none' ? style.stroke : style.fill;
  const ground = style.backgroundColor;
  return alphaOf(ground) > 0.05 ? ground : element.firstChild ? undefined : style.color;
}

function isBoxed(style: CSSStyleDeclaration, hasOtherGround: boolean): boolean {
  return (
    (style.borderBottomStyle !== 'none' &&
      style.borderBottomWidth !== '0px' &&
      style.borderLeftWidth !== '0px') ||
    (hasOtherGround && alphaOf(style.backgroundColor) > 0) ||
    style.boxShadow !== 'none'
  );
}

const hidesMuch = ({ scrollWidth, scrollHeight, clientWidth, clientHeight }: Element) =>
  scrollWidth > clientWidth * 1.5 || scrollHeight > clientHeight * 1.5;

const boxOf = ({ x, y, width, height }: Box): Box => ({ x, y, width, height });
const NO_BOX = { x: 0, y: 0, width: 0, height: 0 };

class Capture {
  readonly layers: Layer[] = [];
  private readonly range = document.createRange();
  private readonly focused = focusedElement();
  /** Asking every element of a large page for its generated text would double the cost of a capture. */
  private readonly isSmall = document.getElementsByTagName('*').length < 1500;
  private joint: Joint = '\n';
  private lastText?: CapturedNode;
  private wasHighlight = false;

  constructor(
    private readonly mayFadeIn: boolean,
    private readonly skipping?: Skipping,
  ) {}

  element(element: Element, outer: Surroundings, inheritsPointer = false): CapturedNode | undefined {
    const tag = element.localName;
    if (SKIPPED.test(tag)) return undefined;
    const style = getComputedStyle(element);
    const { display } = style;
    if (display !== 'contents' && !element.checkVisibility()) return this.hidden(element);
    const box = boxOf(element.getBoundingClientRect());
    const node: CapturedNode = { ref: refOf(element), tag, box };
    describe(element, node);
    describeShape(element, node, style);
    const inner = enter(element, style, box, outer);
    if (this.mayFadeIn && element.getAnimations().length > 0)
      Object.assign(inner, { opacity: 1, reach: box });
    const { position, visibility } = style;
    const isLaidOut = display === 'contents' || reaches(reachOf(element, position, outer), box);
    if (visibility !== 'visible' || !isLaidOut || inner.reach.width <= 0) node.unseen = 'hidden';
    else if (inner.opacity < FAINTEST) node.unseen = 'transparent';

    if (box.height <= TALLEST_PAINTED && !node.unseen) node.paint = paintOf(element, style);
    const hasPointer = style.cursor === 'pointer';
    if (hasPointer && !inheritsPointer) (node.states ??= []).push('clickable');
    if (element === this.focused) (node.states ??= []).push('focused');
    if (isBoxed(style, inner.ground !== outer.ground)) (node.states ??= []).push('boxed');
    if (style.overflow === 'hidden' && hidesMuch(element)) (node.states ??= []).push('clips');
    if (node.role && style.pointerEvents === 'none') (node.states ??= []).push('untouchable');
    if (style.textDecorationLine === 'line-through') (node.states ??= []).push('struck');
    if (style.direction !== outer.direction) (node.attributes ??= {}).dir = style.direction;
    if (position === 'fixed') (node.states ??= []).push('floating');
    if (
      (/fixed|absolute|sticky/.test(position) || style.zIndex !== 'auto') &&
      node.unseen !== 'hidden' &&
      box.width > 24 &&
      box.height > 12
    ) {
      const opaque = hidesWhatIsUnder(style) && inner.opacity > 0.95;
      this.layers.push({ element, box, opaque, pinned: /fixed|sticky/.test(position) });
    }
    if (/auto|scroll/.test(style.overflow) || element === document.documentElement)
      this.noteScroll(element, node);

    const isInline = /^(inline|contents|ruby)/.test(display) && !/^(br|text)$/.test(tag);
    const edge = isInline ? (isControl(node) ? '\t' : '') : display === 'table-cell' ? '\t' : '\n';
    this.separate(edge);
    const children = this.children(element, node, style, inner, hasPointer);
    if (children.length > 0) node.children = children;
    this.separate(edge);
    return node;
  }

  private children(
    element: Element,
    node: CapturedNode,
    style: CSSStyleDeclaration,
    inner: Surroundings,
    hasPointer: boolean,
  ) {
    const children: CapturedNode[] = [];
    const addText = (raw: string, measure: () => Box) => {
      const text = raw.replace(/[ \t\r\n]+/g, ' ');
      if (/^\s/.test(text)) this.separate(' ');
      if (!text.trim()) return;
      // An icon font draws a word as one picture, which that word names.
      if (
        /^\s*\w{2,}\s*$/.test(text) &&
        /^[^,]*(icon|symbol)/i.test(style.fontFamily) &&
        measure().width <= parseFloat(style.fontSize) * 1.5
      )
        return void ((node.names ??= {}).alt ??= text.trim());
      const made: CapturedNode = { ref: node.ref, tag: '#text', text: text.trim(), box: measure() };
      const isFolded = node.tag === 'details' && !element.hasAttribute('open');
      if (style.visibility !== 'visible' || isFolded || !reaches(inner.reach, made.box))
        made.unseen = 'hidden';
      else if (inner.opacity < FAINTEST || !inkShows(element, style, inner)) made.unseen = 'transparent';
      else this.place(made, `${style.fontSize} ${style.fontWeight} ${style.color}`, node.tag === 'mark');
      const cut =
        style.direction === 'rtl'
          ? inner.reach.x - made.box.x
          : made.box.x + made.box.width - inner.reach.x - inner.reach.width;
      if (!made.unseen && cut > made.box.height)
        made.cutAt = Math.ceil(text.trim().length * (1 - cut / made.box.width));
      if (!made.unseen && alphaOf(style.color) * inner.opacity < PALE) made.states = ['faint'];
      if (/\s$/.test(text)) this.separate(' ');
      children.push(made);
    };
    if (SEALED.test(node.tag)) {
      addText(faceOf(element), () => node.box);
      return children;
    }
    const addGenerated = (part: string) => {
      const own = getComputedStyle(element, part);
      const [, text = ''] = /^"(.*)"$/.exec(own.content) ?? [];
      if (!/[\p{L}\p{N}]/u.test(text) || text.includes('"')) return;
      if (
        own.display === 'none' ||
        own.visibility !== 'visible' ||
        Number(own.opacity) < FAINTEST ||
        parseFloat(own.height) <= 1 ||
        Number.isNaN(new DOMMatrix(own.transform).inverse().a)
      )
        return;
      addText(` ${text} `, () => node.box);
      ((children.at(-1) as CapturedNode).states ??= []).push('generated');
    };
    const mayGenerate =
      Number(this.isSmall) + Number(element.childElementCount === 0) + Number(element.hasAttributes()) >= 2 &&
      !(element instanceof SVGElement);
    if (mayGenerate) addGenerated('::before');
    const skipped = this.skipping?.(element);
    for (const child of childrenOf(element)) {
      if (skipped?.has(child)) continue;
      if (child.nodeType === Node.TEXT_NODE) {
        addText((child as Text).data, () => {
          this.range.selectNodeContents(child);
          return boxOf(this.range.getBoundingClientRect());
        });
        const made = children.at(-1);
        const edge = inner.reach.y + inner.reach.height;
        if (
          made?.text &&
          (child as Text).data.trim() &&
          !made.unseen &&
          made.box.y + made.box.height > edge + 10
        )
          made.unclipped = this.above(edge, child as Text);
      } else if (child.nodeType === Node.ELEMENT_NODE) {
        const made = this.element(child as Element, inner, hasPointer);
        if (made) children.push(made);
      }
    }
    if (mayGenerate) addGenerated('::after');
    if (mayGenerate && style.position !== 'static' && !isControl(node) && node.box.height > 40)
      hideUnderGenerated(element, node.box, children);
    return children;
  }

  /** The words of a text that stand above an edge. */
  private above(edge: number, text: Text): string {
    let [shown, most] = [0, text.length];
    while (shown < most) {
      const middle = Math.ceil((shown + most) / 2);
      this.range.setStart(text, 0);
      this.range.setEnd(text, middle);
      const { bottom, height } = [...this.range.getClientRects()].at(-1) ?? { bottom: 0, height: 0 };
      [shown, most] = bottom - height / 2 <= edge ? [middle, most] : [shown, middle - 1];
    }
    return text.data.slice(0, shown).replace(/\s+/g, ' ').trim();
  }

  /** Of what is not drawn, only controls are kept: a label or a hover may still bring them into play. */
  private hidden(element: Element): CapturedNode | undefined {
    const make = (each: Element) => {
      const node: CapturedNode = { ref: refOf(each), tag: each.localName, box: NO_BOX, unseen: 'hidden' };
      describe(each, node);
      return node;
    };
    if (element.matches(CONTROLS)) return make(element);
    const controls = [...element.querySelectorAll(CONTROLS)].slice(0, MOST_HIDDEN_CONTROLS);
    return controls.length > 0 ? { ...make(element), children: controls.map(make) } : undefined;
  }

  private noteScroll(element: Element, node: CapturedNode): void {
    const isRoot = element === document.documentElement;
    const { scrollTop, scrollLeft, scrollWidth, scrollHeight, clientWidth, clientHeight } = isRoot
      ? (document.scrollingElement ?? element)
      : element;
    if (isRoot) node.box = { x: 0, y: 0, width: innerWidth, height: innerHeight };
    if (isRoot) delete node.unseen;
    if (scrollHeight > clientHeight + 4 || scrollWidth > clientWidth + 4)
      node.scroll = { top: scrollTop, left: scrollLeft, width: scrollWidth, height: scrollHeight };
  }

  private separate(joint: Joint): void {
    if (JOINTS.indexOf(joint) > JOINTS.indexOf(this.joint)) this.joint = joint;
  }

  /** The padding of a highlight does not split the word that it is in. */
  private place(node: CapturedNode, look: string, isHighlight: boolean): void {
    const [last, { box }] = [this.lastText?.box, node];
    const gap =
      last && onSameLine(last, box) ? Math.max(box.x - last.x - last.width, last.x - box.x - box.width) : 0;
    if (!isHighlight && !this.wasHighlight && gap > GAP + (this.joint === ' ' ? box.height / 2 : 0))
      this.separate('\t');
    // A price may be drawn in pieces that are each laid out as a block.
    const hasRaisedCents =
      /^\d\d$/.test(node.text ?? '') && gap < 1 && parseFloat(look) < sizeOf(this.lastText ?? node);
    const isOneFigure =
      last &&
      onSameLine(last, box) &&
      gap <= GAP &&
      /^(\d [.,]\d|\p{Sc} \d)/u.test(
        `${this.lastText?.text?.at(-1)} ${hasRaisedCents ? '.' : ''}${node.text}`,
      );
    node.joint = isOneFigure && this.joint === '\n' ? '' : this.joint;
    node.look = look;
    this.joint = '';
    this.lastText = node;
    this.wasHighlight = isHighlight;
  }
}

/** With `focus`, rows that have nothing to do with it may be missing. */
export function captureDocument(focus?: Focus): CapturedNode {
  const capture = new Capture(false, focus && skippingFor(focus));
  const root = document.documentElement as Element | null;
  const node = root && capture.element(root, surroundingsOf(root));
  if (node) node.attributes = { ...node.attributes, title: document.title, url: location.href };
  if (node) markCovered(node, capture.layers);
  return node ?? { ref: 0, tag: 'html', box: NO_BOX };
}

/** One element alone, with no regard to what covers it. With `mayFadeIn`, what is being animated counts as seen. */
export function captureElement(element: Element, mayFadeIn = false): CapturedNode | undefined {
  return new Capture(mayFadeIn).element(element, surroundingsOf(element));
}
