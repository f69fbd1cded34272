import { Rejection } from '../../core/errors.js';
import { GRID } from '../../core/geometry.js';
import { addUsage, type ModelRequest, type Usage } from '../../core/model.js';
import type { Endpoint } from '../../core/options.js';
import { sizedFor } from './pictures.js';
import { toGridSpace } from './points.js';
import { connectionFor, type Connection } from './presets.js';
import type { Protocol } from './protocols/protocol.js';
import { qwenProtocol } from './protocols/qwen.js';
import { jsonPrompt, toolsProtocol } from './protocols/tools.js';
import { uiTarsProtocol } from './protocols/ui-tars.js';
import type { Args } from './text-calls.js';
import { createChat, type Chat } from './transport.js';

const PROTOCOLS = { tools: () => toolsProtocol, qwen: qwenProtocol, 'ui-tars': uiTarsProtocol };

/** How servers say that a model cannot be sent tools. It is then asked for JSON. */
const NO_TOOLS =
  /does not support tools|enable-auto-tool-choice|requires --jinja|support tool use|Function tools with reasoning_effort/;

/** One model behind an OpenAI-compatible endpoint. */
export class EndpointModel {
  readonly connection: Connection;
  readonly chat: Chat;
  private readonly protocol: Protocol;
  private constrains: boolean;
  private lacksTools = false;

  constructor(endpoint: Endpoint) {
    this.connection = connectionFor(endpoint);
    this.constrains = this.connection.preset.constrains === true;
    this.chat = createChat(this.connection);
    this.protocol = PROTOCOLS[this.connection.protocol]();
  }

  /** Its decisions, with points on the grid. With a `description`, it is sent that and no picture. */
  async ask(
    request: ModelRequest,
    usage: Usage,
    how: { inWords?: boolean; description?: string } = {},
  ): Promise<Args[]> {
    const { connection } = this;
    const image =
      how.description === undefined && !request.review
        ? await sizedFor(connection, request.screenshot)
        : undefined;
    const space = image && connection.coordinates === 'pixels' ? image : { width: GRID, height: GRID };
    const setting = {
      space,
      constrains: this.constrains,
      inWords: how.inWords === true,
    };
    const notes =
      how.description === undefined ? request.notes : [...request.notes, `The screen:\n${how.description}`];
    const protocol = request.review ? toolsProtocol : this.protocol;
    const prompt = (this.lacksTools && protocol === toolsProtocol ? jsonPrompt : protocol.prompt)(
      { ...request, notes },
      setting,
    );
    const completion = await this.chat({
      ...prompt,
      image,
      roomy: request.task === 'extract',
      signal: request.signal,
    }).catch((error: unknown) => {
      if (!prompt.tools || !NO_TOOLS.test(String(error))) throw error;
    });
    if (!completion) {
      this.lacksTools = true;
      this.constrains = !this.connection.preset.hosts;
      return this.ask(request, usage, how);
    }
    addUsage(usage, completion.usage);
    const decisions = protocol.read(completion, request, setting);
    if (decisions.length === 0) throw new Rejection('schema', 'the reply holds no action.');
    return decisions.map((decision) => toGridSpace(decision, space));
  }
}
