"""What a column's name says that it holds.

Only columns named here as known when a fire starts become inputs by default. A list of what to leave out could never
be complete, and one column known only afterwards, such as the time taken to control the fire, makes a model useless.
"""

import re

from chilefire.read.text import name_key

SIZE, AFTERWARDS = "size", "afterwards"
WEATHER = ("temp", "rh", "wind", "rain")
FIRE_DANGER = ("ffmc", "dmc", "dc", "isi")
NOT_NUMBERS = ("month", "day", "region", "fuel")

_NAMES = {
    SIZE: "area areaha size sizeha firesize burnedarea burntarea areaburned hectares hectareas ha acres superficie "
    "superficieha superficiequemada superficiequemadatotal superficieafectada suptotal areaardida areaquemada",
    "temp": "temp tempc temperature temperaturec temperatura tmedia tmed tmean tavg temperaturamedia t2m",
    "rh": "rh hr humidity relativehumidity humedad humedadrelativa humidade hrmedia",
    "wind": "wind ws windspeed viento velmedia velocidadviento velocidaddelviento vento",
    "rain": "rain rainfall precipitation precip prec prcp lluvia precipitacion precipitacao chuva",
    **{index: index for index in FIRE_DANGER},
    "month": "month mes date fecha fechainicio fechadeinicio finicio startdate discoverydate ignitiondate",
    "day": "day dia weekday dayofweek diasemana diadelasemana dianom",
    "region": "region provincia province",
    "fuel": "fuel fueltype combustible combinicial",
    "other": "bui fwi kbdi vpd tmin tmax tempmin tempmax temperaturaminima temperaturamaxima hrmin hrmax rhmin rhmax "
    "dewpoint gust racha dir winddirection direccionviento sol sunshine pressure presion presmax presmin "
    "x y lat latitude latitud lon lng long longitude longitud altitud altitude elevation slope pendiente aspect",
    AFTERWARDS: "timectrl timeext personal medios gastos perdidas muertos heridos duration duracion duracionminutos "
    "fcontrol fextincion cost costs costo losses deaths injuries crews",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_UNIT = re.compile(r"\((°|º|%|mm|km|m\b|hpa|ha\b|hect|acres|[cf]\))[^)]*\)?\s*$", re.IGNORECASE)


def role_of(column: str) -> str | None:
    """
    >>> role_of("Temperatura (°C)"), role_of("time_ctrl"), role_of("id")
    ('temp', 'afterwards', None)
    """
    return _ROLES.get(name_key(_UNIT.sub("", column.replace("[", "(").replace("]", ")"))))


def known_at_start(column: str) -> bool:
    return role_of(column) not in (None, SIZE, AFTERWARDS)
