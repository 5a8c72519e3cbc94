/** Runs first in every previewed page. It tells the app what goes wrong, and stands in for what the sandbox lacks. */
import type { RuntimeSettings } from '../messages';
import { provideClipboard } from './clipboard';
import { reportConsole } from './console';
import { provideDialogs } from './dialogs';
import { reportErrors } from './errors';
import { routeFiles } from './files';
import { askForFocus } from './focus';
import { handOver } from './handover';
import { handleLinks } from './links';
import { guardLoops } from './loop-guard';
import { provideNavigation } from './navigation';
import { offerPicker } from './picker';
import { connect } from './port';
import { routeRequests } from './requests';
import { holdUntilSized } from './size';
import { keepStorage } from './storage';

const settings = JSON.parse(
  decodeURIComponent(document.currentScript?.dataset.settings ?? ''),
) as RuntimeSettings;

guardLoops();
connect(settings.token);
provideNavigation(settings.path, settings.suffix);
provideDialogs();
reportErrors();
reportConsole();
handOver();
if (settings.isInteractive) askForFocus();
holdUntilSized();
offerPicker();
handleLinks();
provideClipboard();
routeRequests(settings.addresses);
routeFiles(settings.path);
keepStorage(settings.items);
