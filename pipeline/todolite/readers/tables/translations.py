"""The English names of columns that Jira, Planner and Outlook export in other languages."""

import re
import unicodedata
from functools import cache, lru_cache

_MAX_LENGTH = 60
_FILLERS = {"d", "da", "das", "de", "del", "dell", "della", "des", "di", "do", "du", "l", "la", "le", "van"}
_TASK = "(?:tarefa|tarea|tache|attivita|zadania|ukolu|задачи)"
_ISSUE = (
    "(?:incidencia|ticket|demande|item|problema|pendencia|segnalazione|actividad|richiesta|zgloszenia"
    "|pozadavku|задачи|проблемы|запроса)"
)
_PROJECT = "(?:proyecto|projeto|projecto|projet|progetto|projektu|espacio|espace|espaco|spazio|проекта)"
_BUCKET = (
    "(?:bucket|deposito|cubo|compartiment|contenitore|registo|zasobnika|kontejneru|pasamling"
    "|сегмента|контейнера)"
)
_NAME = "(?:nome?|nombre|naam|navn|nazwa|nazev|название|имя)"
_KEY = "(?:clave|chave|cle|chiave|klucz|klic|ключ)"
_TASKS = "(?:aufgaben|taak|uppgifts|opp?gave|タスク|任务)"  # As it starts a compound.
_CHECKLIST = (
    "(?=.*(?:ite[mn]|element|punkt|objekt|polozky|элемент|项))"
    ".*(?:verifica|comprobacion|[ck]ontrol|(?:che|tje|sjek)c?klist|pruflist|контрольн|清单).*"
)
_COMPLETED = (
    "(?:conclu|complet|effectu|termin|acheve|abgeschl|erledigt|voltooi|ukoncz|finaliz|dokonc|slutford"
    "|ful[dl]før|выполнен|завершен|已完成)"
)

# Apps reword their headers between versions, so a pattern meets a header without its accents, articles and
# spaces. The first that fits gives the name.
_PATTERNS = {
    "title": "titel|titulo|titre|titolo|tytul",
    "list": "liste|lista|lijst",
    "project": f"projekt|{_PROJECT}",
    "categories": "kategorien|categorias|categorie|categorieen",
    "subject": "betreff|objet|asunto|assunto|oggetto|onderwerp",
    "summary": (
        "zusammenfassung|resumen?|resumo|riepilogo|samenvatting|sammanfattning|podsumowanie|souhrn"
        "|тема|要約|概要|摘要|요약"
    ),
    "task name": f"{_NAME}{_TASK}|{_TASKS}(?:na(?:me|am|[mv]n)|名称?)",
    "task id": f"(?:id[a-z]*|идентификатор){_TASK}|{_TASKS}(?:id|nummer)",
    "bucket name": f"{_NAME}?{_BUCKET}|bucketna(?:me|am|[mv]n)|バケット名?|存储桶(?:名称)?",
    "issue key": (
        f"{_KEY}{_ISSUE}|vorgangsschlussel|issue(?:code|sleutel)|arendenyckel"
        "|課題キー|(?:问题|事务)(?:关键字|密钥)|이슈키"
    ),
    "issue id": f"id[a-z]*{_ISSUE}|(?:vorgangs|arende|課題|问题|事务|이슈)id",
    "project name": f"{_NAME}{_PROJECT}|projektnam[en]|projectnaam|プロジェクト名|项目名称|프로젝트이름",
    "project key": f"{_KEY}{_PROJECT}|projektschlussel|projectsleutel|プロジェクトキー",
    "status": "estado|etat|statut|stato|stav|situacao|статус|ステータス|状态|상태",
    "status category": "categori[ae](?:estado|etat|status|stato)|status[ck]ategorie|категориястатуса",
    "resolution": (
        "resolucion|resolucao|losung|risoluzione|oplossing|rozwiazanie|решение|解決状況|解决结果|해결책"
    ),
    "resolved": "resuelt[ao]|resolvid[ao]|resolue?|gelost|risolt[aio]|opgelost|rozwiazan[eoy]|решено|解決日",
    "progress": (
        "progress?o|progression|avancement|fortschritt|avanzamento|voortgang|postep|prubeh|forlopp|fremdrift"
        "|ходвыполнения|進捗状況|进度"
    ),
    "% complete": f"%{_COMPLETED}.*",
    "completed checklist items": f"(?=.*{_COMPLETED}){_CHECKLIST}|完了したチェックリスト.*",
    "checklist items": f"{_CHECKLIST}|チェックリスト.*",
    "completed date": (
        f"(?:fecha|dat[ae]|datum|дата){_COMPLETED}.*|{_COMPLETED}[a-z]*(?:em|el|am|op|il|dato)|datefin"
        "|abschlussdatum|voltooiingsdatum|完了日|完成日期|slutfordes"
    ),
    "is recurring": "(?:e|es|est|ist)?(?:r[ei]c[ou]rrente|periodi(?:c[ao]|que)|wiederkehrend)",
    "created": (
        "erstellt(?:am)?|erstellungsdatum|(?:fecha|dat[ae])cr[ei]a(?:cion|cao|tion|zione)|cree|creation|utworzon[eoy]"
        "|datautworzenia|vytvoreno|datumvytvoreni|skapad(?:es)?|op+rette[a-z]*dato|已创建"
        "|cr[ei]a[dt][aio](?:em|el|il)?|(?:aan)?gemaakt(?:op)?|создано|датасоздания|作成日|创建日期|만듦"
    ),
    "labels": (
        "etiquetas|etiquettes|etichette|etiketter|rotulos|stichworter|bezeichnungen|etykiety|popisky|mærkater"
        "|метки|ラベル|标签"
    ),
    "parent summary": "(?:resumen?|resumo)(?:principal|parent|pai)|ubergeordnetezusammenfassung",
    "parent": "(?:id)?(?:principal|pai|padre)|ubergeordnet(?:eid)?",
}


@lru_cache(maxsize=1024)
def english(header: str) -> str:
    """Return a column's English name, or "" if it has no other."""
    if len(header) > _MAX_LENGTH:
        return ""
    words = re.findall(r"[^\W_]+|%", _unaccented(header.casefold().replace("\u0142", "l")))
    plain = "".join(word for word in words if word not in _FILLERS)
    return next((name for name, pattern in _compiled() if pattern.fullmatch(plain)), "")


@cache
def _compiled() -> list[tuple[str, re.Pattern[str]]]:
    return [(name, re.compile(_unaccented(pattern))) for name, pattern in _PATTERNS.items()]


def _unaccented(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
