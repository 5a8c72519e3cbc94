import { expose } from 'comlink';
import { TableService } from './table-service';

expose(new TableService());
